#pragma once

// A mesh divided into meshes of their own.

#include <vector>
#include <weft/mesh/renumber.hpp>

namespace weft::detail {

/// Numbers in the whole mesh.
struct PartItems {
  HostVector<Index> vertices;
  HostVector<Index> cells;
};

/// Each cell is in one part, and each vertex in those of its cells, or in one if it has none. Both are listed
/// in `order`. Copies of a cell are with the first.
std::vector<PartItems> divide_mesh(const Cpu& cpu, const MeshData& mesh, std::size_t parts,
                                   const Ordering<Host>& order);

/// Gives `part` its positions, its cells, and their attributes. `place` is room for a number for each vertex
/// of the mesh.
void copy_part(const Cpu& cpu, const MeshData& mesh, const PartItems& items, std::span<Index> place,
               MeshData& part);

}  // namespace weft::detail
