find_package(nlohmann_json REQUIRED)
weft_add_tests(tool_tests tools_test.cpp)
target_link_libraries(tool_tests PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(tool_tests PRIVATE
  WEFT_TOOLS="$<TARGET_FILE_DIR:mesh_normals>"
  WEFT_DATA="${PROJECT_SOURCE_DIR}/data")
add_dependencies(tool_tests mesh_convert mesh_generate mesh_info mesh_normals)
