#pragma once

#include <weft/mesh/mesh_data.hpp>

namespace weft::detail {

/// For each of `cells`, which are of `mesh`, the first that is the same cell. MSH 2.2 stores a cell once for
/// each of its groups. In other formats a face may be meant twice, but a volume never.
HostVector<Index> first_copies(const Cpu& cpu, const MeshData& mesh, const Cells& cells);

bool has_repeats(std::span<const Index> firsts);

/// Puts the first copy of each cell in the groups of its other copies.
void give_groups_to_first_copies(MeshData& mesh, std::span<const Index> firsts);

}  // namespace weft::detail
