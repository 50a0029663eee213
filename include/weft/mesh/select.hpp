#pragma once

// Parts of a file's mesh, for boundary conditions and materials. Of a volume that is stored twice, or any
// such cell from an MSH file, only the first copy is named: MSH 2.2 stores a cell once for each of its
// groups.

#include <string_view>
#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// The cells of this type, ascending. Cell i of a volume mesh from `make_mesh` is the ith of its type.
HostVector<Index> cells_of_type(const MeshData& mesh, CellType type);

/// The cells of all groups with this `label`, ascending and once each. Throws ArgumentError, which lists the
/// labels, if there is no such group.
HostVector<Index> group_cells(const MeshData& mesh, std::string_view label);

/// The vertices of those cells, ascending and once each.
HostVector<Index> group_vertices(const MeshData& mesh, std::string_view label);

}  // namespace weft
