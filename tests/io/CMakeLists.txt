add_subdirectory(../fuzz ../fuzz)
weft_add_tests(io_tests
  across_test.cpp
  bad_files_test.cpp
  convert_test.cpp
  formats_test.cpp
  msh_test.cpp
  obj_test.cpp
  output_test.cpp
  ply_test.cpp
  print_test.cpp
  round_trip_test.cpp)
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(io_tests PRIVATE weft_exercise)

if(WEFT_APPS)
  add_test(NAME peer_tests COMMAND ${PROJECT_SOURCE_DIR}/scripts/with_peers
    ${CMAKE_CURRENT_SOURCE_DIR}/peers_test.py $<TARGET_FILE_DIR:mesh_convert>)
endif()
