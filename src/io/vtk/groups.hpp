#pragma once

// VTK has no groups. A cell array such as "material" holds the tag of each cell's group, or 0 for none, and
// "material_2" that of its second. The field data "material:steel" holds the tag and dimension of "steel".
// The array for physical groups is "gmsh:physical", as in meshio.

#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

struct GroupArrays {
  std::vector<Attribute> labels, names;
};

GroupArrays groups_as_arrays(const MeshData& mesh);
void arrays_to_groups(MeshData& mesh);

}  // namespace weft::io
