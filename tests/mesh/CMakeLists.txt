weft_add_tests(mesh_tests add_normals_test.cpp boundary_test.cpp generate_test.cpp inspect_test.cpp mesh_test.cpp renumber_data_test.cpp
  repeats_test.cpp select_test.cpp triangulate_test.cpp)
target_include_directories(mesh_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
