weft_add_tests(tool_tests tools_test.cpp)
target_link_libraries(tool_tests PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(tool_tests PRIVATE
  WEFT_TOOLS="$<TARGET_FILE_DIR:mesh_normals>"
  WEFT_DATA="${PROJECT_SOURCE_DIR}/data")
add_dependencies(tool_tests mesh_convert mesh_generate mesh_info mesh_normals)

add_subdirectory(${PROJECT_SOURCE_DIR}/apps/examples examples)
set(check_examples ${PROJECT_SOURCE_DIR}/scripts/with_peers ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py
  $<TARGET_FILE_DIR:example_poisson> ${PROJECT_SOURCE_DIR}/data/beam.msh)
add_test(NAME examples COMMAND ${check_examples} cpu)
set_tests_properties(examples PROPERTIES RUN_SERIAL ON)
if(WEFT_HAS_CUDA)
  add_test(NAME gpu_examples COMMAND ${check_examples} gpu)
  set_tests_properties(gpu_examples PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE 77)
endif()
