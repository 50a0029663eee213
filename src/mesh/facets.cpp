#include "mesh/facets.hpp"

#include <algorithm>
#include <tuple>
#include <weft/core/error.hpp>

#include "mesh/buckets.hpp"
#include "mesh/cell_faces.hpp"
#include "mesh/mix.hpp"

namespace weft::detail {
namespace {

/// A set of vertices, known by its lowest and a 64-bit sum over all.
struct VertexSet {
  std::uint64_t sum = 0;
  Index lowest = max_count;
  Index size = 0;
};

/// Collapsed cells repeat a vertex along a face, which must still match the same face without the repeat.
template <class VertexAt>
VertexSet set_of_ring(std::size_t length, const VertexAt& vertex_at) {
  VertexSet set;
  for (std::size_t k = 0; k < length; ++k) {
    const Index vertex = vertex_at(k);
    if (vertex == vertex_at(k == 0 ? length - 1 : k - 1)) continue;
    set = {set.sum + mix(vertex), std::min(set.lowest, vertex), set.size + 1};
  }
  return set;
}

struct Side {
  std::uint64_t vertices;
  Index cell;
  Index number;  ///< Among the faces of all volumes, or `no_row` for a surface cell.

  bool operator<(const Side& other) const {
    return std::tie(vertices, number) < std::tie(other.vertices, other.number);
  }
};

class OuterFaceFinder {
 public:
  explicit OuterFaceFinder(const MeshData& mesh) : mesh_(mesh), cells_(mesh.cells), faces_(mesh) {}

  OuterFaces find(const Cpu& cpu) {
    std::size_t sides = 0;
    for_each_cell([&](std::size_t cell, CellType type) {
      sides += dimension_of(type) == 3 ? faces_.of(cell, type).size() : 0;
    });
    require_at_most("faces of volumes", sides, max_count - 1);
    is_outer_.assign(sides, 0);
    side_under_.assign(cells_.size(), no_row);
    for_each_bucket<Side>(
        cpu, mesh_.vertex_count(), [&](const auto& put) { list_sides(put); },
        [&](std::span<Side> bucket) {
          for_each_run(
              bucket, [](const Side& side) { return side.vertices; },
              [&](std::span<Side> run) { judge(run); });
        });
    return collect();
  }

 private:
  template <class Visit>
  void for_each_cell(const Visit& visit) const {
    for (const CellBlock& block : cells_.blocks) {
      if (dimension_of(block.type) < 2) continue;
      for (std::size_t cell = block.first; cell < block.end(); ++cell) visit(cell, block.type);
    }
  }

  template <class Put>
  void list_sides(const Put& put) {
    Index number = 0;
    for_each_cell([&](std::size_t cell, CellType type) {
      const std::span<const Index> vertices = cells_[cell];
      const auto add = [&](const VertexSet& set, Index side) {
        if (set.size >= 3) put(set.lowest, [&] { return Side{set.sum, static_cast<Index>(cell), side}; });
      };
      if (dimension_of(type) == 2)
        return add(
            set_of_ring(true_corners(type, vertices.size()), [&](std::size_t k) { return vertices[k]; }),
            no_row);
      for (const Piece& face : faces_.of(cell, type))
        add(set_of_ring(true_corners(face.type, face.corners.size()),
                        [&](std::size_t k) { return vertices[face.corners[k]]; }),
            number++);
    });
  }

  /// The sides that have the same vertices: those of volumes, and then surface cells.
  void judge(std::span<const Side> run) {
    const Side& first = run.front();
    if (first.number == no_row) return;
    // MSH 2 repeats a cell for each physical group that it is in.
    const auto is_no_neighbour = [&](const Side& side) {
      return side.number == first.number || side.number == no_row ||
             (side.cell != first.cell && std::ranges::equal(cells_[side.cell], cells_[first.cell]));
    };
    is_outer_[first.number] = std::ranges::all_of(run, is_no_neighbour) ? 1 : 0;
    for (const Side& side : run)
      if (side.number == no_row) side_under_[side.cell] = first.number;
  }

  OuterFaces collect() {
    OuterFaces outer;
    const auto add = [&](std::size_t cell, CellType type, std::size_t length, const auto& corner_at) {
      for (std::size_t k = 0; k < length; ++k) {
        outer.source_corner.push_back(cells_.extents.start(cell) + corner_at(k));
        outer.cells.corners.push_back(cells_.corners[outer.source_corner.back()]);
      }
      outer.cells.close_cell(type, length);
      outer.source_cell.push_back(cell);
    };
    HostVector<Index> face_of_side(is_outer_.size(), no_row);
    std::size_t number = 0;
    for_each_cell([&](std::size_t cell, CellType type) {
      if (dimension_of(type) == 2) {
        if (side_under_[cell] == no_row) add(cell, type, cells_[cell].size(), std::identity());
        return;
      }
      const Pieces& faces = faces_.of(cell, type);
      std::optional<bool> is_inside_out;
      for (const Piece& face : faces) {
        if (is_outer_[number++] == 0) continue;
        if (!is_inside_out) is_inside_out = faces_.signed_volume(cell, faces) < 0;
        const Piece& outward = *is_inside_out ? flipped(face) : face;
        face_of_side[number - 1] = outer.cells.size();
        add(cell, face.type, face.corners.size(), [&](std::size_t k) { return outward.corners[k]; });
      }
    });
    require_at_most("corners", outer.cells.corners.size(), max_count);
    outer.face_of_cell = std::move(side_under_);
    for (Index& face : outer.face_of_cell) face = face == no_row ? no_row : face_of_side[face];
    return outer;
  }

  const MeshData& mesh_;
  const Cells& cells_;
  CellFaces faces_;
  HostVector<std::uint8_t> is_outer_;
  HostVector<Index> side_under_;
};

}  // namespace

OuterFaces find_outer_faces(const Cpu& cpu, const MeshData& mesh) {
  if (mesh.cells.count(CellType::convex_point_set) > 0)
    throw ArgumentError("a convex point set has no stored faces, so the boundary is not known");
  return OuterFaceFinder(mesh).find(cpu);
}

}  // namespace weft::detail
