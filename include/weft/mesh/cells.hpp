#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>
#include <weft/core/config.hpp>
#include <weft/mesh/extents.hpp>
#include <weft/mesh/host_vector.hpp>

namespace weft {

enum class CellType { point, point_set, line, polyline, triangle, quad, polygon, triangle_strip };

std::string_view name_of(CellType type);

/// The corners that each cell of this type has, or 0 if that varies.
std::size_t corners_of(CellType type);

/// Whether one cell of this type is one face.
constexpr bool is_face(CellType type) {
  return type == CellType::triangle || type == CellType::quad || type == CellType::polygon;
}

constexpr bool is_line(CellType type) { return type == CellType::line || type == CellType::polyline; }

/// The special case of `general` with this many corners: a polygon with three is a triangle.
constexpr CellType specific_type(CellType general, std::size_t corners) {
  if (general == CellType::polygon && corners == 3) return CellType::triangle;
  if (general == CellType::polygon && corners == 4) return CellType::quad;
  if (general == CellType::polyline && corners == 2) return CellType::line;
  if (general == CellType::point_set && corners == 1) return CellType::point;
  return general;
}

/// In a triangle strip, this in place of a vertex starts the strip afresh.
inline constexpr Index strip_restart = max_count;

/// Consecutive cells of one type.
struct CellBlock {
  CellType type;
  std::size_t first;
  std::size_t count;

  std::size_t end() const { return first + count; }
  bool operator==(const CellBlock&) const = default;
};

/// Cells of any mix of types. Cells and corners are numbered through all blocks, in the file's order.
struct Cells {
  HostVector<Index> corners;  ///< The vertex at each corner.
  Extents extents;            ///< Which corners each cell has.
  std::vector<CellBlock> blocks;

  Cells() = default;
  /// Cells of a type that has a fixed number of corners.
  Cells(CellType type, HostVector<Index> vertices);
  /// Each cell gets the `specific_type` for its length.
  Cells(CellType general, HostVector<Index> vertices, Extents lengths);

  std::size_t size() const { return extents.size(); }
  std::span<const Index> operator[](std::size_t cell) const {
    return {corners.data() + extents.start(cell), extents.length(cell)};
  }
  /// The blocks from the one that holds `cell` on.
  std::span<const CellBlock> blocks_from(std::size_t cell) const;
  CellType type(std::size_t cell) const { return blocks_from(cell).front().type; }
  std::size_t count(CellType type) const;

  /// Makes a cell of the last `length` corners.
  void close_cell(CellType type, std::size_t length) {
    extend_blocks(type, 1);
    extents.add(length);
  }
  void add(CellType type, std::span<const Index> vertices);
  void add(CellType type, std::initializer_list<Index> vertices) { add(type, std::span(vertices)); }
  /// Cells of a type that has a fixed number of corners.
  void add_many(CellType type, std::span<const Index> vertices);
  void append(const Cells& more);
  /// Keeps the memory.
  void clear();

  bool operator==(const Cells&) const = default;

 private:
  void extend_blocks(CellType type, std::size_t count) {
    if (!blocks.empty() && blocks.back().type == type)
      blocks.back().count += count;
    else if (count > 0)
      blocks.push_back({type, blocks.empty() ? 0 : blocks.back().end(), count});
  }
};

}  // namespace weft
