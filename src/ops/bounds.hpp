#pragma once

#include <weft/ops/transform.hpp>

#include "math/box.hpp"

namespace weft::detail {

/// A side at zero may have either sign.
template <class T>
Box<T> find_bounds(const Cpu& cpu, const Field<const T>& points);
template <class T>
Box<T> find_bounds(const Cuda& gpu, const Field<const T>& points);

}  // namespace weft::detail
