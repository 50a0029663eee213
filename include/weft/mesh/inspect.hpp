#pragma once

#include <cstddef>
#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// What is wrong with a mesh, or worth knowing. Vertices count as the same by number, not by position.
struct Inspection {
  std::size_t components = 0;  ///< Sets of cells that are joined through vertices.
  std::size_t unused_vertices = 0;
  /// Cells whose length, area or volume is exactly 0, or that repeat a vertex. Strips and polylines may.
  std::size_t degenerate_cells = 0;
  std::size_t inverted_cells = 0;  ///< Volumes whose corners enclose a negative volume.

  // Edges of the faces, or of the boundary if there are volumes. They join the corners of curved faces.
  std::size_t edges = 0;
  std::size_t open_edges = 0;          ///< With one face.
  std::size_t non_manifold_edges = 0;  ///< With more than two.
  std::size_t inconsistent_edges = 0;  ///< With two that run through it the same way, so that one is flipped.

  // How local the numbering is. The span of a cell is its highest vertex less its lowest.
  std::size_t longest_span = 0;
  double mean_span = 0;
  double mean_jump = 0;  ///< From the lowest vertex of one cell to that of the next.
};

/// Faults are counted, not thrown.
Inspection inspect(const Cpu& cpu, const MeshData& mesh);

}  // namespace weft
