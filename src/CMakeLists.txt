# Compiled for both executors: see exec/backend.hpp.
set(shared_sources
  ops/copy.cpp
  ops/corner_normals.cpp
  ops/fem.cpp
  ops/normals.cpp
  ops/permute.cpp
  ops/smooth_star.cpp
  ops/transform.cpp
  plan/cell_plan.cpp
  plan/plan.cpp
  reorder/cell_order.cpp
  reorder/curve_order.cpp
  reorder/permutation.cpp
  topology/centres.cpp
  topology/check_ids.cpp
  topology/connectivity.cpp
  topology/sorted_stars.cpp
  topology/stars.cpp)

weft_add_library(weft weft
  ${shared_sources}
  core/error.cpp
  exec/cpu.cpp
  exec/host_memory.cpp
  exec/own_ranges.cpp
  exec/scan_cpu.cpp
  exec/sort_cpu.cpp
  ops/bounds_cpu.cpp
  ops/convert_cpu.cpp
  ops/face_normals_cpu.cpp
  ops/loose_normals_cpu.cpp
  ops/patch_normals_cpu.cpp
  ops/star_normals_cpu.cpp
  ops/translate_cpu.cpp
  ops/volumes_cpu.cpp
  plan/shares_cpu.cpp
  reorder/along_curve_cpu.cpp
  topology/adjacency.cpp
  topology/cliques.cpp
  topology/graph.cpp
  topology/sparsity.cpp)
target_compile_features(weft PUBLIC cxx_std_20)
target_compile_options(weft PRIVATE -Wno-psabi) # wide vectors never cross the library's edge
target_include_directories(weft PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(weft PRIVATE OpenMP::OpenMP_CXX weft_deps::fmt)
add_subdirectory(reorder)
add_subdirectory(mesh)
add_subdirectory(io)
weft_install_library()
if(WEFT_HAS_CUDA)
  add_subdirectory(cuda)
endif()
if(WEFT_MPI)
  add_subdirectory(mpi)
endif()
