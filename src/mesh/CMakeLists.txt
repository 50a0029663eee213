target_sources(weft PRIVATE
  add_normals.cpp
  attribute.cpp
  cells.cpp
  extents.cpp
  generate.cpp
  mesh.cpp
  mesh_data.cpp
  split_cells.cpp)
