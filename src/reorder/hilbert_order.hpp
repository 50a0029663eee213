#pragma once

#include <weft/core/buffer.hpp>
#include <weft/core/field.hpp>

namespace weft::detail {

/// The points' numbers in the order in which a Hilbert curve visits them. Ties keep their order.
template <class Exec, class T>
Buffer<Index> hilbert_sorted(const Exec& exec, const Field<const T>& points);

}  // namespace weft::detail
