#pragma once

#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// Cells made from other cells, and where each cell and corner came from. `source_cell` never falls.
struct DerivedCells {
  Cells cells;
  HostVector<Index> source_cell;
  HostVector<Index> source_corner;
};

/// The faces among some cells, as kernels need them: no lines or points, higher-order faces as flat pieces,
/// and strips as their triangles, less those that only stitch a strip. If every cell is one face, it refers
/// to the cells and copies nothing, so they must stay alive and unchanged.
class Surface {
 public:
  /// Volumes are left out.
  explicit Surface(const Cells& cells);
  /// Volumes give their `boundary_faces`. A face that MSH 2.2 stores for several groups comes once.
  Surface(const Cpu& cpu, const MeshData& mesh);
  explicit Surface(Cells&&) = delete;
  Surface(const Cpu&, MeshData&&) = delete;

  bool is_whole() const { return whole_ != nullptr; }
  const Cells& faces() const { return is_whole() ? *whole_ : derived_.cells; }
  std::size_t source_cell(std::size_t face) const { return is_whole() ? face : derived_.source_cell[face]; }
  std::size_t source_corner(std::size_t corner) const {
    return is_whole() ? corner : derived_.source_corner[corner];
  }

 private:
  void take_faces_of(const Cells& cells);

  const Cells* whole_ = nullptr;
  DerivedCells derived_;
};

/// Replaces each strip by its triangles. Attributes and groups follow.
void split_strips(MeshData& mesh);

}  // namespace weft
