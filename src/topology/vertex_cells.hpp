#pragma once

#include <weft/topology/connectivity.hpp>

namespace weft::detail {

/// The cells at each vertex, ascending. A cell is listed once for each of its corners there.
struct VertexCells {
  Buffer<Index> starts;
  Buffer<Index> cells;  // with `items_ahead` zeros at the end, for loops that prefetch

  VertexCells(const Cpu& cpu, const CellList& list);
};

}  // namespace weft::detail
