#include <algorithm>
#include <initializer_list>
#include <ranges>
#include <utility>
#include <weft/core/error.hpp>
#include <weft/mesh/split_cells.hpp>

namespace weft {
namespace {

using detail::DerivedCells;

/// The cells of type `split` in pieces, and those others whose type passes `keep`.
DerivedCells derive(const Cells& from, CellType split, bool (*keep)(CellType)) {
  DerivedCells to;
  const auto add = [&](std::size_t cell, CellType type, const auto& corners) {
    for (const std::size_t corner : corners) {
      to.cells.corners.push_back(from.corners[corner]);
      to.source_corner.push_back(static_cast<Index>(corner));
    }
    to.cells.close_cell(type, corners.size());
    to.source_cell.push_back(static_cast<Index>(cell));
  };
  const auto add_strip = [&](std::size_t cell, std::size_t begin, std::size_t end) {
    for (std::size_t start = begin, c = begin; c < end; ++c) {
      if (from.corners[c] == strip_restart) start = c + 1;
      if (c < start + 2) continue;
      const std::size_t odd = (c - start) % 2, a = c - 2 + odd, b = c - 1 - odd;
      const auto& vertex = from.corners;
      if (vertex[a] != vertex[b] && vertex[b] != vertex[c] && vertex[c] != vertex[a])
        add(cell, CellType::triangle, std::initializer_list{a, b, c});
    }
  };

  for (const CellBlock& block : from.blocks)
    for (std::size_t cell = block.first; cell < block.end(); ++cell) {
      const std::size_t begin = from.extents.start(cell), end = from.extents.start(cell + 1);
      if (block.type != split) {
        if (keep(block.type)) add(cell, block.type, std::views::iota(begin, end));
      } else if (split == CellType::triangle_strip) {
        add_strip(cell, begin, end);
      } else {
        for (std::size_t c = begin + 1; c < end; ++c)
          add(cell, CellType::line, std::initializer_list{c - 1, c});
      }
    }
  detail::require_at_most("corners", to.cells.corners.size(), max_count);
  return to;
}

void follow(std::vector<Attribute>& attributes, const HostVector<Index>& source) {
  for (Attribute& attribute : attributes) {
    HostVector<Index> row_of(source.size());
    std::ranges::transform(source, row_of.begin(), [&](Index item) { return attribute.row(item); });
    attribute.row_of = std::move(row_of);
  }
}

}  // namespace

Surface::Surface(const Cells& cells) {
  if (std::ranges::all_of(cells.blocks, is_face, &CellBlock::type))
    whole_ = &cells;
  else
    derived_ = derive(cells, CellType::triangle_strip, is_face);
}

void split_cells(MeshData& mesh, CellType type) {
  if (type != CellType::triangle_strip && type != CellType::polyline)
    throw ArgumentError("split_cells: only strips and polylines can be split");
  if (mesh.cells.count(type) == 0) return;
  DerivedCells pieces = derive(mesh.cells, type, [](CellType) { return true; });
  mesh.cells = std::move(pieces.cells);
  follow(mesh.cell_attributes, pieces.source_cell);
  follow(mesh.corner_attributes, pieces.source_corner);

  const auto first_piece = [&](std::size_t cell) -> std::size_t {
    return std::ranges::lower_bound(pieces.source_cell, cell) - pieces.source_cell.begin();
  };
  for (Group& group : mesh.groups)
    for (CellRun& run : group.runs)
      run = {first_piece(run.first), first_piece(run.end()) - first_piece(run.first), run.sequence};
  for (Note& note : mesh.notes) note.cells_before = first_piece(note.cells_before);
}

}  // namespace weft
