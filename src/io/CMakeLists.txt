find_package(FastFloat REQUIRED)
target_link_libraries(weft PRIVATE FastFloat::fast_float)
target_sources(weft PRIVATE
  in_order.cpp
  input_file.cpp
  links.cpp
  mesh_file.cpp
  obj_inserts.cpp
  obj_part.cpp
  obj_read.cpp
  obj_statements.cpp
  obj_write.cpp
  output_file.cpp
  ply_ascii.cpp
  ply_binary.cpp
  ply_columns.cpp
  ply_format.cpp
  ply_header.cpp
  ply_layout.cpp
  ply_read.cpp
  ply_write.cpp
  print.cpp
  reshape.cpp
  scanner.cpp
  writer.cpp)
