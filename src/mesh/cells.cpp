#include <algorithm>
#include <utility>
#include <weft/core/error.hpp>
#include <weft/mesh/cells.hpp>

#include "mesh/append.hpp"

namespace weft {
namespace {

std::size_t whole_cells(CellType type, std::size_t corners) {
  const std::size_t length = corners_of(type);
  if (length == 0) throw ArgumentError("Cells: cells of this type need their lengths");
  detail::require_size("Cells: corners left over after the last whole cell", corners % length, 0);
  return corners / length;
}

}  // namespace

Cells::Cells(CellType type, HostVector<Index> vertices) : corners(std::move(vertices)) {
  const std::size_t count = whole_cells(type, corners.size());
  close_cells(type, count, corners_of(type));
}

Cells::Cells(CellType general, HostVector<Index> vertices, Extents lengths)
    : corners(std::move(vertices)), extents(std::move(lengths)) {
  detail::require_size("Cells: corners", corners.size(), extents.total());
  if (extents.uniform()) {
    extend_blocks(specific_type(general, extents.longest()), size());
    return;
  }
  blocks.reserve(size());  // pages that stay untouched cost nothing
  for (std::size_t cell = 0; cell < size(); ++cell)
    extend_blocks(specific_type(general, extents.length(cell)), 1);
}

std::span<const CellBlock> Cells::blocks_from(std::size_t cell) const {
  return {std::ranges::upper_bound(blocks, cell, {}, &CellBlock::end), blocks.end()};
}

std::size_t Cells::count(CellType type) const {
  std::size_t sum = 0;
  for (const CellBlock& block : blocks) sum += block.type == type ? block.count : 0;
  return sum;
}

int Cells::dimension() const {
  int highest = -1;
  for (const CellBlock& block : blocks) highest = std::max(highest, dimension_of(block.type));
  return highest;
}

void Cells::add(CellType type, std::span<const Index> vertices) {
  corners.insert(corners.end(), vertices.begin(), vertices.end());
  close_cell(type, vertices.size());
}

void Cells::add_many(CellType type, std::span<const Index> vertices) {
  const std::size_t count = whole_cells(type, vertices.size());
  corners.insert(corners.end(), vertices.begin(), vertices.end());
  close_cells(type, count, corners_of(type));
}

void Cells::append(const Cells& more, std::size_t parts_left) {
  detail::append(corners, more.corners, parts_left);
  extents.append(more.extents, parts_left);
  detail::make_room(blocks, more.blocks.size(), parts_left);
  for (const CellBlock& block : more.blocks) extend_blocks(block.type, block.count);
}

void Cells::clear() {
  corners.clear();
  extents.clear();
  blocks.clear();
}

}  // namespace weft
