# A folder of its own, because CMake gives a source file one language in each folder.
list(TRANSFORM experiments PREPEND ../)
set_source_files_properties(${experiments} PROPERTIES LANGUAGE CUDA)
add_library(weft_study_gpu STATIC ${experiments})
target_include_directories(weft_study_gpu PRIVATE ../..)
target_link_libraries(weft_study_gpu PRIVATE weft::cuda)
target_compile_definitions(weft_study_gpu PRIVATE
  "WEFT_COMPILER=\"Weft ${PROJECT_VERSION} $<CONFIG> with nvcc ${CMAKE_CUDA_COMPILER_VERSION}\"")
