#pragma once

#include <weft/topology/connectivity.hpp>

namespace weft::detail {

/// A `CellList` whose arity the compiler knows, and can unroll loops for.
template <Index Arity>
struct FixedCells {
  const Index* ids;

  WEFT_HD static std::size_t start(std::size_t cell) { return cell * Arity; }
  WEFT_HD CellIds operator[](std::size_t cell) const { return {ids + start(cell), Arity}; }
};

/// Calls `body(cells)` with the quickest access that fits the list.
template <class Body>
auto with_cells(const CellList& list, const Body& body) {
  if (list.arity == 3) return body(FixedCells<3>{list.ids});
  if (list.arity == 4) return body(FixedCells<4>{list.ids});
  return body(list);
}

}  // namespace weft::detail
