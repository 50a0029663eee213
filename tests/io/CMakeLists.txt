weft_add_tests(io_tests
  convert_test.cpp
  obj_test.cpp
  output_test.cpp
  ply_test.cpp
  print_test.cpp
  round_trip_test.cpp)
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
