#pragma once

#include <weft/reorder/curves.hpp>

#include "math/curve.hpp"

namespace weft::detail {

/// The points in the order of their cells along the curve, and ties in their own.
template <int Axes, class T>
Permutation<Host> along_curve(const Cpu& cpu, const Field<const T>& points, const CurveGrid<Axes>& grid,
                              Curve curve);
template <int Axes, class T>
Permutation<Device> along_curve(const Cuda& gpu, const Field<const T>& points, const CurveGrid<Axes>& grid,
                                Curve curve);

}  // namespace weft::detail
