#pragma once

#include <string>
#include <vector>
#include <weft/mesh/split_cells.hpp>

namespace weft {

/// The faces that belong to only one volume cell, of that cell's order and in the order of the cells. They
/// face outward, also where a cell is inside out. A cell that is stored twice counts once.
/// Of the surface cells, only those that are no face of a volume are included, as shells.
/// Throws ArgumentError for a convex point set, whose faces no file stores.
DerivedCells boundary_faces(const Cpu& cpu, const MeshData& mesh);

struct Boundary {
  /// A face has the attributes and groups of its volume, and the groups of the surface cells stored on it.
  MeshData mesh;
  HostVector<Index> source_vertex;
  HostVector<Index> source_cell;
  /// A sentence for each thing that has no meaning on the boundary alone.
  std::vector<std::string> left_out;
};

/// The `boundary_faces` as a mesh that has only their vertices, in the order that those had. Faces that share
/// their groups stand together.
Boundary extract_boundary(const Cpu& cpu, const MeshData& mesh);

}  // namespace weft
