#pragma once

#include <weft/topology/connectivity.hpp>

namespace weft {
namespace detail {

template <class Exec, class T>
void cell_centres(const Exec& exec, const Field<const T>& points, const CellList& cells,
                  const Field<T>& centres);

}  // namespace detail

/// The mean of each cell's corners, with as many components as the points have, or zero if it has none.
/// There is a point for each vertex and a centre for each cell, or it throws ArgumentError.
template <class Exec, Viewable Points, Viewable Centres>
void cell_centres(const Exec& exec, const Points& points, const Connectivity<typename Exec::Space>& cells,
                  Centres&& centres) {
  static_assert(std::is_same_v<typename ViewOf<const Points>::Item, typename ViewOf<Centres>::Item>,
                "points and centres must have the same scalar type and width");
  const auto from = detail::points_operand(exec, points);
  const detail::Operand to(exec, centres.view(), detail::Use::write);
  detail::cell_centres(exec, from.input(), cells.list(), to.output());
  to.finish();
}

}  // namespace weft
