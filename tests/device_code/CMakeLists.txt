add_library(weft_particle_ptx OBJECT kernels.cu)
set_target_properties(weft_particle_ptx PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 90-virtual)
target_link_libraries(weft_particle_ptx PRIVATE weft::cuda)
target_include_directories(weft_particle_ptx PRIVATE ${PROJECT_SOURCE_DIR}/bench)
add_test(NAME device_code
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/same_accesses.py $<TARGET_OBJECTS:weft_particle_ptx>)
