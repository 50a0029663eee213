#pragma once

#include <weft/mesh/mesh_data.hpp>

namespace weft {

namespace detail {

/// Cells made from other cells, and where each cell and corner came from.
struct DerivedCells {
  Cells cells;
  HostVector<Index> source_cell;
  HostVector<Index> source_corner;
};

}  // namespace detail

/// The faces among some cells, as kernels need them: no lines or points, and strips as their triangles, less
/// those that only stitch a strip. If every cell is one face, it refers to the cells and copies nothing.
class Surface {
 public:
  explicit Surface(const Cells& cells);
  explicit Surface(Cells&&) = delete;

  bool is_whole() const { return whole_ != nullptr; }
  const Cells& faces() const { return is_whole() ? *whole_ : derived_.cells; }
  std::size_t source_cell(std::size_t face) const { return is_whole() ? face : derived_.source_cell[face]; }
  std::size_t source_corner(std::size_t corner) const {
    return is_whole() ? corner : derived_.source_corner[corner];
  }

 private:
  const Cells* whole_ = nullptr;
  detail::DerivedCells derived_;
};

/// Replaces each strip by its triangles, or each polyline by its lines. Attributes and groups follow.
void split_cells(MeshData& mesh, CellType type);

}  // namespace weft
