function(weft_add_example name source)
  add_executable(example_${name} ${source})
  weft_compile_options(example_${name})
  target_link_libraries(example_${name} PRIVATE weft::weft ${ARGN})
endfunction()

weft_add_example(poisson poisson.cpp Eigen3::Eigen)
weft_add_example(vertex_buffer vertex_buffer.cpp)

# These run on the GPU when nvcc compiles them: see executor.hpp.
set(on_either_executor elastic_step poisson_matrix_free)
foreach(name ${on_either_executor})
  weft_add_example(${name} ${name}.cpp)
endforeach()
if(WEFT_HAS_CUDA)
  add_subdirectory(gpu)
endif()
