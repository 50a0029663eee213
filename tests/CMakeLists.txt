weft_need_package(catch2 Catch2)
weft_need_package(libeigen3-dev Eigen3 NO_MODULE)
weft_need_package(nlohmann-json3-dev nlohmann_json)
weft_need_package(python3 Python3)
weft_stop_if_missing()

add_library(weft_test_main OBJECT support/main.cpp)
target_link_libraries(weft_test_main PUBLIC Catch2::Catch2 weft::weft)
target_include_directories(weft_test_main PUBLIC .)
target_compile_options(weft_test_main PRIVATE -O0)

# Tests check the library's optimised code, and build quicker without.
function(weft_test_compile_options target)
  weft_compile_options(${target})
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
endfunction()

# A test program made of the given sources.
function(weft_add_test_program name)
  add_executable(${name} ${ARGN})
  weft_test_compile_options(${name})
  target_link_libraries(${name} PRIVATE weft_test_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

# The same, and a test that runs it.
function(weft_add_tests name)
  weft_add_test_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_library(weft_test_surfaces OBJECT support/assembly.cpp support/surfaces.cpp)
weft_test_compile_options(weft_test_surfaces)
target_link_libraries(weft_test_surfaces PRIVATE weft_test_main Eigen3::Eigen PUBLIC OpenMP::OpenMP_CXX)

# These run on each executor, and all are built by the C++ compiler.
set(executor_tests
  exec/threads_test.cpp
  mesh/mesh_data_test.cpp
  ops/copy_test.cpp
  ops/corner_normals_test.cpp
  ops/fem_test.cpp
  ops/layouts_test.cpp
  ops/normals_test.cpp
  ops/transform_test.cpp
  reorder/permute_test.cpp
  topology/faces_test.cpp)

weft_add_tests(cpu_tests ${executor_tests} core/views_test.cpp exec/cpu_test.cpp math/math_test.cpp
  plan/accumulate_test.cpp topology/sparsity_test.cpp)
target_include_directories(cpu_tests PRIVATE support/cpu ../src)
target_link_libraries(cpu_tests PRIVATE weft_test_surfaces Eigen3::Eigen)

weft_add_tests(reorder_tests reorder/metrics_test.cpp reorder/orderings_test.cpp reorder/partition_test.cpp)
target_link_libraries(reorder_tests PRIVATE weft_test_surfaces meshoptimizer::meshoptimizer)

if(WEFT_HAS_CUDA)
  weft_add_tests(gpu_tests ${executor_tests} exec/cuda_test.cpp interop/thrust_test.cu
    exec/huge_test.cu plan/accumulate_test.cu support/cuda/executor.cpp)
  target_include_directories(gpu_tests PRIVATE support/cuda)
  target_link_libraries(gpu_tests PRIVATE weft_test_surfaces weft::cuda CUDA::cudart_static)
  add_subdirectory(device_code)
endif()

add_subdirectory(docs)
add_subdirectory(headers)
add_subdirectory(io)
add_subdirectory(mesh)
add_subdirectory(plan)
if(WEFT_MPI)
  add_subdirectory(mpi)
endif()
if(WEFT_APPS)
  add_subdirectory(apps)
  add_subdirectory(package)
  add_test(NAME mesh_reorder COMMAND ${PROJECT_SOURCE_DIR}/scripts/with_peers
    ${CMAKE_CURRENT_SOURCE_DIR}/reorder/mesh_reorder_test.py $<TARGET_FILE_DIR:mesh_reorder>)
  add_test(NAME mesh_reorder_split COMMAND ${PROJECT_SOURCE_DIR}/scripts/with_peers
    ${CMAKE_CURRENT_SOURCE_DIR}/reorder/split_test.py $<TARGET_FILE_DIR:mesh_reorder> ${PROJECT_SOURCE_DIR})
  # They share an installation with other tests.
  set_tests_properties(mesh_reorder mesh_reorder_split PROPERTIES RUN_SERIAL ON)
endif()
