weft_need_package(libboost-graph-dev Boost)
weft_need_package(libcli11-dev CLI11)
weft_need_package(libeigen3-dev Eigen3 NO_MODULE)
weft_need_package(nlohmann-json3-dev nlohmann_json)
weft_stop_if_missing()

add_library(weft_bench_machine STATIC support/machine.cpp)
weft_compile_options(weft_bench_machine)
target_include_directories(weft_bench_machine PUBLIC .)
target_link_libraries(weft_bench_machine PUBLIC weft::weft)

add_library(weft_bench_support OBJECT support/report.cpp support/workload.cpp)
weft_compile_options(weft_bench_support)
target_link_libraries(weft_bench_support PUBLIC weft_bench_machine PRIVATE CLI11::CLI11)

# The baselines get the flags that a user would give them, and not Weft's.
add_library(weft_as_by_hand INTERFACE)
target_compile_options(weft_as_by_hand INTERFACE -O3 -march=native -fno-math-errno -ffp-contract=fast)
target_link_libraries(weft_as_by_hand INTERFACE weft_bench_machine OpenMP::OpenMP_CXX)

add_library(weft_plain_cpu OBJECT plain_cpu.cpp)
target_link_libraries(weft_plain_cpu PRIVATE weft_as_by_hand)

add_executable(bench_cpu bench_cpu.cpp)
weft_compile_options(bench_cpu)
target_link_libraries(bench_cpu PRIVATE weft_bench_support weft_plain_cpu)

add_executable(bench_reorder bench_reorder.cpp)
target_link_libraries(bench_reorder PRIVATE weft::weft Boost::headers meshoptimizer::meshoptimizer weft_deps::metis)

if(WEFT_HAS_CUDA)
  add_executable(bench_gpu bench_gpu.cu)
  target_link_libraries(bench_gpu PRIVATE weft_bench_support weft::cuda)
endif()

add_subdirectory(fem)
add_subdirectory(study)
add_subdirectory(survey)
if(WEFT_MPI)
  add_subdirectory(mpi)
endif()
