include_directories(${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src) # for the element functions

add_library(weft_plain_fem OBJECT plain_cpu.cpp)
target_link_libraries(weft_plain_fem PRIVATE weft_as_by_hand)

add_executable(bench_fem_cpu cpu.cpp)
weft_compile_options(bench_fem_cpu)
target_link_libraries(bench_fem_cpu PRIVATE weft_bench_support weft_plain_fem)

if(WEFT_HAS_CUDA AND TARGET CUDA::cusparse)
  add_executable(bench_fem_gpu gpu.cu)
  target_link_libraries(bench_fem_gpu PRIVATE weft_bench_support weft::cuda CUDA::cusparse)
endif()
