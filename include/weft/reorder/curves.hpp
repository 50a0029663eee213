#pragma once

// Orderings by position, on either executor and with the same result on both. Points have 2 or 3 components.
// Equal points keep their order, and points far from all the others do not disturb the rest. On the GPU they
// allocate, and may wait. With cells, they throw ArgumentError unless there is a point for each vertex.

#include <weft/reorder/permutation.hpp>

namespace weft {
namespace detail {

enum class Curve { hilbert, morton };

template <class Exec, class T>
Permutation<typename Exec::Space> curve_order(const Exec& exec, const Field<const T>& points, Curve curve);

}  // namespace detail

/// Completes a vertex order: cells follow their lowest new vertex, and ties keep their order. Throws
/// ArgumentError if the vertex counts differ.
template <class Exec>
Ordering<typename Exec::Space> order_cells(const Exec& exec, const Connectivity<typename Exec::Space>& cells,
                                           const Permutation<typename Exec::Space>& vertices);

/// Points along a Hilbert curve: the usual choice for speed.
template <class Exec, Viewable Points>
Permutation<typename Exec::Space> hilbert_order(const Exec& exec, const Points& points) {
  return detail::curve_order(exec, detail::points_operand(exec, points).input(), detail::Curve::hilbert);
}

/// Points along a Morton curve, which has jumps.
template <class Exec, Viewable Points>
Permutation<typename Exec::Space> morton_order(const Exec& exec, const Points& points) {
  return detail::curve_order(exec, detail::points_operand(exec, points).input(), detail::Curve::morton);
}

/// The same, completed by `order_cells`.
template <class Exec, Viewable Points>
Ordering<typename Exec::Space> hilbert_order(const Exec& exec, const Points& points,
                                             const Connectivity<typename Exec::Space>& cells) {
  return order_cells(exec, cells, hilbert_order(exec, points));
}

template <class Exec, Viewable Points>
Ordering<typename Exec::Space> morton_order(const Exec& exec, const Points& points,
                                            const Connectivity<typename Exec::Space>& cells) {
  return order_cells(exec, cells, morton_order(exec, points));
}

}  // namespace weft
