add_executable(bench_survey host.cpp main.cpp meshes.cpp peers.cpp)
weft_compile_options(bench_survey)
target_compile_options(bench_survey PRIVATE -O1) # quicker to compile; what is timed is in the library
set_source_files_properties(peers.cpp PROPERTIES COMPILE_OPTIONS -O3) # but for the peers, which are templates
target_link_libraries(bench_survey PRIVATE weft_bench_machine Boost::headers Eigen3::Eigen meshoptimizer::meshoptimizer)
if(WEFT_HAS_CUDA)
  target_sources(bench_survey PRIVATE gpu.cpp)
  target_link_libraries(bench_survey PRIVATE weft::cuda)
endif()
