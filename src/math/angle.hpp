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

/// The angle of a face between the edges to its `next` and `previous` corners, at any scale. It is above π if
/// the corner turns against `normal`; pass zero for a face that is convex.
template <class T>
WEFT_HD inline T corner_angle(Vec3<T> next, Vec3<T> previous, const Vec3<T>& normal) {
  Vec3<T> turn = cross(next, previous);
  T cosine = dot(next, previous);
  if (!in_range(dot(turn, turn)) || !std::isfinite(cosine)) {
    next = split_scale(next).vector;
    previous = split_scale(previous).vector;
    turn = cross(next, previous);
    cosine = dot(next, previous);
  }
  const T angle = upper_atan2(square_root(dot(turn, turn)), cosine);
  return dot(turn, normal) < 0 ? constant<T>(2 * std::numbers::pi) - angle : angle;
}

}  // namespace weft::detail
