#pragma once

#include <numbers>

#include "math/direction.hpp"

namespace weft::detail {

/// atan2(y, x) for y ≥ 0, and 0 at the origin. The standard one rounds differently on CPU and GPU.
template <class Number>
WEFT_HD inline Number upper_atan2(Number y, Number x) {
  constexpr double pi = std::numbers::pi;
  const Number zero{};
  const Number across = greater(x, -x);
  const Number low = lesser(across, y);
  const Number high = greater(across, y);
  // Measured from the nearest multiple of π/4, the tangent is at most √2 - 1, and Taylor's series is short.
  const auto diagonal = low > high * constant<Number>(std::numbers::sqrt2 - 1);
  const Number tangent = (diagonal ? low - high : low) / (diagonal ? low + high : high);
  const Number squared = tangent * tangent;
  constexpr int terms = sizeof(ScalarOf<Number>) == 4 ? 9 : 20;
  Number series{};
  WEFT_UNROLL
  for (int n = terms - 1; n >= 0; --n) series = constant<Number>(1.0 / (2 * n + 1)) - series * squared;
  const Number octant = tangent * series + (diagonal ? constant<Number>(pi / 4) : zero);
  const Number quadrant = y > across ? constant<Number>(pi / 2) - octant : octant;
  return high > zero ? (x < zero ? constant<Number>(pi) - quadrant : quadrant) : zero;
}

/// At a corner of a face, from the edge to its `next` corner to that to its `previous`.
template <class Number>
struct Turn {
  Vec3<Number> axis;
  Number cosine;

  WEFT_HD Turn(const Vec3<Number>& next, const Vec3<Number>& previous)
      : axis(cross(next, previous)), cosine(dot(next, previous)) {}

  /// Whether nothing has overflowed or underflowed.
  WEFT_HD MaskOf<Number> is_plain() const { return in_range(dot(axis, axis)) & (cosine * 0 == 0); }

  /// It is above π if the corner turns against `normal`; pass zero for a face that is convex.
  WEFT_HD Number angle(const Vec3<Number>& normal) const {
    const Number small = upper_atan2(square_root(dot(axis, axis)), cosine);
    return dot(axis, normal) < 0 ? constant<Number>(2 * std::numbers::pi) - small : small;
  }
};

/// The angle of a `Turn` at any scale.
template <class T>
WEFT_HD inline T corner_angle(const Vec3<T>& next, const Vec3<T>& previous, const Vec3<T>& normal) {
  Turn<T> turn(next, previous);
  if (!turn.is_plain()) turn = {split_scale(next).vector, split_scale(previous).vector};
  return turn.angle(normal);
}

}  // namespace weft::detail
