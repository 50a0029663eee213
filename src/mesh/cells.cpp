#include <algorithm>
#include <array>
#include <utility>
#include <weft/core/error.hpp>
#include <weft/mesh/cells.hpp>

namespace weft {
namespace {

struct TypeFacts {
  std::string_view name;
  std::size_t corners;
};

constexpr std::array<TypeFacts, 8> facts{{{"point", 1},
                                          {"point_set", 0},
                                          {"line", 2},
                                          {"polyline", 0},
                                          {"triangle", 3},
                                          {"quad", 4},
                                          {"polygon", 0},
                                          {"triangle_strip", 0}}};

std::size_t whole_cells(CellType type, std::size_t corners) {
  const std::size_t length = corners_of(type);
  if (length == 0) throw ArgumentError("Cells: cells of this type need their lengths");
  detail::require_size("Cells: corners left over after the last whole cell", corners % length, 0);
  return corners / length;
}

}  // namespace

std::string_view name_of(CellType type) { return facts.at(static_cast<std::size_t>(type)).name; }
std::size_t corners_of(CellType type) { return facts.at(static_cast<std::size_t>(type)).corners; }

Cells::Cells(CellType type, HostVector<Index> vertices) : corners(std::move(vertices)) {
  const std::size_t count = whole_cells(type, corners.size());
  extents.add(count, corners_of(type));
  extend_blocks(type, size());
}

Cells::Cells(CellType general, HostVector<Index> vertices, Extents lengths)
    : corners(std::move(vertices)), extents(std::move(lengths)) {
  detail::require_size("Cells: corners", corners.size(), extents.total());
  if (extents.uniform())
    extend_blocks(specific_type(general, extents.longest()), size());
  else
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

void Cells::add(CellType type, std::span<const Index> vertices) {
  corners.insert(corners.end(), vertices.begin(), vertices.end());
  close_cell(type, vertices.size());
}

void Cells::add_many(CellType type, std::span<const Index> vertices) {
  const std::size_t count = whole_cells(type, vertices.size());
  corners.insert(corners.end(), vertices.begin(), vertices.end());
  extents.add(count, corners_of(type));
  extend_blocks(type, count);
}

void Cells::append(const Cells& more) {
  corners.insert(corners.end(), more.corners.begin(), more.corners.end());
  extents.append(more.extents);
  for (const CellBlock& block : more.blocks) extend_blocks(block.type, block.count);
}

void Cells::clear() {
  corners.clear();
  extents.clear();
  blocks.clear();
}

}  // namespace weft
