find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(weft_tool OBJECT command_line.cpp files.cpp tool.cpp)
weft_compile_options(weft_tool)
target_compile_definitions(weft_tool PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(weft_tool PUBLIC weft::weft fmt::fmt-header-only PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1) # quicker to compile

foreach(tool mesh_convert mesh_generate mesh_info mesh_normals)
  add_executable(${tool} ${tool}.cpp)
  weft_compile_options(${tool})
  target_link_libraries(${tool} PRIVATE weft_tool)
endforeach()

target_link_libraries(mesh_info PRIVATE nlohmann_json::nlohmann_json)
if(WEFT_HAS_CUDA)
  target_sources(mesh_normals PRIVATE gpu_cuda.cpp)
  target_link_libraries(mesh_normals PRIVATE weft::cuda)
else()
  target_sources(mesh_normals PRIVATE gpu_none.cpp)
endif()
add_subdirectory(reorder)
