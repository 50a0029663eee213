#include "mesh/simplify.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <weft/core/error.hpp>

#include "mesh/pieces.hpp"
#include "mesh/triangulate.hpp"

namespace weft::detail {
namespace {

using enum CellType;

class Simplifier {
 public:
  Simplifier(const Cells& from, Holds holds, std::span<const double> coordinates, Curved curved)
      : from_(from), holds_(holds), coordinates_(coordinates), flattens_(curved == Curved::flat_pieces) {}

  Simplified run() {
    // Enough for triangles from any polygons. Pages that stay untouched cost nothing.
    to_.cells.corners.reserve(3 * from_.corners.size());
    to_.source_corner.reserve(3 * from_.corners.size());
    to_.source_cell.reserve(from_.corners.size());
    std::vector<Index> corners;
    for (const CellBlock& block : from_.blocks) {
      source_type_ = block.type;
      for (cell_ = block.first; cell_ < block.end(); ++cell_) {
        corners.resize(from_.extents.length(cell_));
        std::ranges::iota(corners, from_.extents.start(cell_));
        add(block.type, corners);
      }
    }
    require_at_most("corners", to_.cells.corners.size(), max_count);
    return std::move(to_);
  }

 private:
  /// `corners` are positions in the corners of all cells.
  void add(CellType type, std::span<const Index> corners) {
    const std::size_t size = corners.size();
    if (holds_(type, size)) return keep(type, corners);
    if (specific_type(type, size) != type) return add(specific_type(type, size), corners);
    if (type == triangle_strip) return add_strip(corners);
    if (is_face(type) && size > 3) return add_triangles(corners);
    if (type == polygon && size > 0) return add(polyline, corners);
    if (type == polyline && size == 1) return add(point, corners);
    if ((type == polyline || type == point_set) && size > 0) {
      const std::size_t length = type == polyline ? 2 : 1;
      for (std::size_t c = 0; c + length <= size; ++c)
        add(specific_type(type, length), corners.subspan(c, length));
      return;
    }
    const bool flatten = flattens_ && linear_type(type) != type && dimension_of(type) < 3;
    const Pieces& pieces = (flatten ? flat_ : plainer_)(type, size);
    if (pieces.empty()) to_.dropped.insert(source_type_);
    for (const CellPiece& piece : pieces) {
      std::vector<Index> chosen = piece.corners;
      for (Index& corner : chosen) corner = corners[corner];
      add(piece.type, chosen);
    }
  }

  void keep(CellType type, std::span<const Index> corners) {
    for (const Index corner : corners) {
      to_.cells.corners.push_back(from_.corners[corner]);
      to_.source_corner.push_back(corner);
    }
    to_.cells.close_cell(type, corners.size());
    to_.source_cell.push_back(static_cast<Index>(cell_));
    if (type != source_type_) to_.changed.insert({source_type_, type});
  }

  void add_strip(std::span<const Index> corners) {
    const auto vertex = [&](std::size_t k) { return from_.corners[corners[k]]; };
    const std::size_t before = to_.cells.size();
    for (std::size_t start = 0, c = 0; c < corners.size(); ++c) {
      if (vertex(c) == strip_restart) start = c + 1;
      if (c < start + 2) continue;
      const std::size_t odd = (c - start) % 2, a = c - 2 + odd, b = c - 1 - odd;
      if (vertex(a) != vertex(b) && vertex(b) != vertex(c) && vertex(c) != vertex(a))
        add(triangle, std::array{corners[a], corners[b], corners[c]});
    }
    if (to_.cells.size() == before) to_.dropped.insert(triangle_strip);
  }

  void add_triangles(std::span<const Index> corners) {
    ring_.clear();
    for (const Index corner : corners) {
      const double* xyz = &coordinates_[3 * std::size_t{from_.corners[corner]}];
      ring_.push_back({xyz[0], xyz[1], xyz[2]});
    }
    triangulate(ring_, triangles_);
    for (const auto& [a, b, c] : triangles_) add(triangle, std::array{corners[a], corners[b], corners[c]});
  }

  const Cells& from_;
  Holds holds_;
  std::span<const double> coordinates_;
  bool flattens_;
  Simplified to_;
  std::size_t cell_ = 0;
  CellType source_type_ = point;
  PieceCache flat_{flat_pieces_of}, plainer_{plainer_cell_of};
  std::vector<Vec3<double>> ring_;
  std::vector<std::array<Index, 3>> triangles_;
};

std::vector<Attribute> following(std::vector<Attribute> attributes, const HostVector<Index>& source) {
  // Two cells cannot share a tag.
  if (std::ranges::adjacent_find(source) != source.end())
    std::erase_if(attributes, [](const Attribute& attribute) { return attribute.role == Role::tag; });
  for (Attribute& attribute : attributes) {
    HostVector<Index> row_of(source.size());
    std::ranges::transform(source, row_of.begin(), [&](Index item) { return attribute.row(item); });
    attribute.row_of = std::move(row_of);
  }
  return attributes;
}

}  // namespace

Simplified simplify(const Cells& cells, Holds holds, std::span<const double> coordinates, Curved curved) {
  return Simplifier(cells, holds, coordinates, curved).run();
}

DerivedCells pick_cells(const Cells& cells, HostVector<Index> numbers) {
  DerivedCells picked{{}, std::move(numbers), {}};
  for (auto block = cells.blocks.begin(); const Index cell : picked.source_cell) {
    while (block->end() <= cell) ++block;
    picked.cells.close_cell(block->type, cells.extents.length(cell));
  }
  require_at_most("corners", picked.cells.extents.total(), max_count);
  picked.cells.corners.resize(picked.cells.extents.total());
  picked.source_corner.resize(picked.cells.extents.total());
  for (std::size_t to = 0; const Index cell : picked.source_cell)
    for (std::size_t from = cells.extents.start(cell); from < cells.extents.start(cell + 1); ++from, ++to) {
      picked.cells.corners[to] = cells.corners[from];
      picked.source_corner[to] = from;
    }
  return picked;
}

void adopt_cells(MeshData& to, const MeshData& from, DerivedCells derived) {
  to.cells = std::move(derived.cells);
  to.cell_attributes = following(from.cell_attributes, derived.source_cell);
  to.corner_attributes = following(from.corner_attributes, derived.source_corner);
  if (to.cells.count(polyhedron) == 0)
    std::erase_if(to.cell_attributes,
                  [](const Attribute& attribute) { return attribute.role == Role::faces; });

  const auto first_piece = [&](std::size_t cell) -> std::size_t {
    return std::ranges::lower_bound(derived.source_cell, cell) - derived.source_cell.begin();
  };
  to.groups = from.groups;
  for (Group& group : to.groups)
    for (CellRun& run : group.runs)
      run = {first_piece(run.first), first_piece(run.end()) - first_piece(run.first), run.sequence};
  to.notes = from.notes;
  for (Note& note : to.notes) note.cells_before = first_piece(note.cells_before);
}

}  // namespace weft::detail
