find_package(FastFloat REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(weft_codecs REQUIRED IMPORTED_TARGET GLOBAL libdeflate liblz4 liblzma)
target_link_libraries(weft PRIVATE FastFloat::fast_float pugixml::pugixml PkgConfig::weft_codecs)
target_sources(weft PRIVATE
  destination.cpp
  escape.cpp
  fit.cpp
  in_order.cpp
  input_file.cpp
  links.cpp
  mesh_file.cpp
  number_reader.cpp
  number_writer.cpp
  output_file.cpp
  print.cpp
  reshape.cpp
  scanner.cpp
  writer.cpp
  medit/format.cpp
  medit/read.cpp
  medit/write.cpp
  msh/format.cpp
  msh/layout.cpp
  msh/read.cpp
  msh/read_field.cpp
  msh/read_version2.cpp
  msh/read_version4.cpp
  msh/reading.cpp
  msh/tags.cpp
  msh/write.cpp
  msh/write_fields.cpp
  obj/inserts.cpp
  obj/part.cpp
  obj/read.cpp
  obj/statements.cpp
  obj/write.cpp
  off/read.cpp
  off/write.cpp
  ply/ascii.cpp
  ply/binary.cpp
  ply/columns.cpp
  ply/header.cpp
  ply/layout.cpp
  ply/read.cpp
  ply/write.cpp
  stl/read.cpp
  stl/welder.cpp
  stl/write.cpp
  vtk/arrays.cpp
  vtk/base64.cpp
  vtk/cells.cpp
  vtk/codecs.cpp
  vtk/groups.cpp
  vtk/legacy_arrays.cpp
  vtk/legacy_read.cpp
  vtk/legacy_write.cpp
  vtk/xml.cpp
  vtk/xml_arrays.cpp
  vtk/xml_output.cpp
  vtk/xml_read.cpp
  vtk/xml_write.cpp)
