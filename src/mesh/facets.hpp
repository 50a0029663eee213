#pragma once

#include <weft/mesh/split_cells.hpp>

namespace weft::detail {

struct OuterFaces : DerivedCells {
  /// For each surface cell of the mesh, the outer face that it lies on. `no_row` for all other cells.
  HostVector<Index> face_of_cell;
};

/// See `boundary_faces`.
OuterFaces find_outer_faces(const Cpu& cpu, const MeshData& mesh);

}  // namespace weft::detail
