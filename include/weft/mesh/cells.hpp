#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <weft/core/config.hpp>
#include <weft/mesh/cell_type.hpp>
#include <weft/mesh/extents.hpp>
#include <weft/mesh/host_vector.hpp>

namespace weft {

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
  HostVector<CellBlock> blocks;

  Cells() = default;
  /// Cells of a type that has a fixed number of corners. Throws ArgumentError for any other type, or if
  /// vertices are left over.
  Cells(CellType type, HostVector<Index> vertices);
  /// Each cell gets the `specific_type` for its length.
  Cells(CellType general, HostVector<Index> vertices, Extents lengths);

  std::size_t size() const { return extents.size(); }
  /// For every type these are the cell's vertices and nothing else, but for `strip_restart` in a strip.
  std::span<const Index> operator[](std::size_t cell) const {
    return {corners.data() + extents.start(cell), extents.length(cell)};
  }
  /// The blocks from the one that holds `cell` on.
  std::span<const CellBlock> blocks_from(std::size_t cell) const;
  CellType type(std::size_t cell) const { return blocks_from(cell).front().type; }
  std::size_t count(CellType type) const;
  /// The highest of any cell, or -1 if there are none.
  int dimension() const;

  /// Makes a cell of the last `length` corners.
  void close_cell(CellType type, std::size_t length) {
    extend_blocks(type, 1);
    extents.add(length);
  }
  /// Makes `count` cells of the last `count` × `length` corners.
  void close_cells(CellType type, std::size_t count, std::size_t length) {
    extend_blocks(type, count);
    extents.add(count, length);
  }
  void add(CellType type, std::span<const Index> vertices);
  void add(CellType type, std::initializer_list<Index> vertices) { add(type, std::span(vertices)); }
  /// Cells of a type that has a fixed number of corners.
  void add_many(CellType type, std::span<const Index> vertices);
  /// `parts_left` is a hint: how many such parts are to come, with this one.
  void append(const Cells& more, std::size_t parts_left = 1);
  /// Keeps the memory.
  void clear();

  bool operator==(const Cells&) const = default;

  /// Gives this type to the next `count` cells that have none.
  void extend_blocks(CellType type, std::size_t count) {
    if (!blocks.empty() && blocks.back().type == type)
      blocks.back().count += count;
    else if (count > 0)
      blocks.push_back({type, blocks.empty() ? 0 : blocks.back().end(), count});
  }
};

}  // namespace weft
