# Compiled for both executors, with the flags that a user would give them.
set(experiments device.cpp meshes.cpp particles.cpp widths.cpp)
add_library(weft_study_cpu OBJECT ${experiments})
target_link_libraries(weft_study_cpu PRIVATE weft_as_by_hand)
target_compile_definitions(weft_study_cpu PRIVATE
  "WEFT_COMPILER=\"Weft ${PROJECT_VERSION} $<CONFIG> with ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

add_executable(bench_layouts main.cpp measure.cpp results.cpp)
weft_compile_options(bench_layouts)
set_source_files_properties(main.cpp results.cpp PROPERTIES COMPILE_OPTIONS -O1) # quicker to compile
target_link_libraries(bench_layouts PRIVATE weft_study_cpu weft_bench_machine CLI11::CLI11 weft_deps::fmt nlohmann_json::nlohmann_json)
if(WEFT_HAS_CUDA)
  add_subdirectory(cuda)
  target_link_libraries(bench_layouts PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,weft_study_gpu>") # gpu_device is weak
endif()
