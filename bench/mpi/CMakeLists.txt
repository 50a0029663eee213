add_executable(bench_mpi cpu.cpp)
weft_compile_options(bench_mpi)
target_link_libraries(bench_mpi PRIVATE weft::mpi)

if(WEFT_HAS_CUDA)
  add_executable(bench_mpi_gpu gpu.cpp)
  weft_compile_options(bench_mpi_gpu)
  target_link_libraries(bench_mpi_gpu PRIVATE weft::mpi_cuda)
endif()
