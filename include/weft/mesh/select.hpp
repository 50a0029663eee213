#pragma once

// Parts of a file's mesh, for boundary conditions and materials. Of a volume that is stored twice, or any
// cell that MSH 2.2 stores for several groups, only the first copy is named. `cpu` searches for the copies.

#include <string_view>
#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// The cells of this type, ascending. Cell i of a volume mesh from `make_mesh` is the ith of its type.
HostVector<Index> cells_of_type(const MeshData& mesh, CellType type, const Cpu& cpu = Cpu());

/// The cells of all groups with this `label`, ascending and once each. Throws ArgumentError, which lists the
/// labels, if there is no such group.
HostVector<Index> group_cells(const MeshData& mesh, std::string_view label, const Cpu& cpu = Cpu());

/// The vertices of those cells, ascending and once each.
HostVector<Index> group_vertices(const MeshData& mesh, std::string_view label);

}  // namespace weft
