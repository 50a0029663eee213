target_sources(weft PRIVATE
  attribute.cpp
  cells.cpp
  extents.cpp
  generate.cpp
  mesh_data.cpp)
