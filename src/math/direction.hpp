#pragma once

#include <cfloat>
#include <cmath>

#include "math/number.hpp"

namespace weft::detail {

template <class T>
inline constexpr double epsilon = sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON;

/// Whether a squared length is far enough from overflow and underflow to be trusted. False for NaN.
template <class Number>
WEFT_HD inline MaskOf<Number> in_range(Number squared) {
  constexpr double limit = sizeof(ScalarOf<Number>) == 4 ? 0x1p120 : 0x1p800;
  const MaskOf<Number> large_enough = squared > constant<Number>(1 / limit);
  const MaskOf<Number> small_enough = squared < constant<Number>(limit);
  return large_enough & small_enough;
}

/// What brings a vector to unit length. Rounding it up, and clamping, makes a vector along an axis exactly
/// ±1.
template <class Number>
WEFT_HD inline Number unit_factor(Number squared) {
  return constant<Number>(1 + epsilon<ScalarOf<Number>>) / square_root(squared);
}

template <class Number>
WEFT_HD inline Vec3<Number> unit_by(const Vec3<Number>& v, Number factor) {
  const auto one = hidden_one<Number>();
  const auto clamped = [&](Number x) { return greater(lesser(x * factor, one), -one); };
  return {clamped(v[0]), clamped(v[1]), clamped(v[2])};
}

template <class Number>
WEFT_HD inline Vec3<Number> unit(const Vec3<Number>& v, Number squared) {
  return unit_by(v, unit_factor(squared));
}

/// The share of its terms' size below which a sum of T is only rounding noise, as on a two-sided sheet.
template <class T>
inline constexpr double noise_share = 16 * epsilon<T>;

/// The largest magnitude in `v`, or infinity if one is NaN.
template <class T>
WEFT_HD inline T magnitude(const Vec3<T>& v) {
  T largest = 0;
  for (int c = 0; c < 3; ++c) largest = std::isnan(v[c]) ? INFINITY : greater(largest, std::abs(v[c]));
  return largest;
}

template <class T>
WEFT_HD inline Vec3<T> times_power_of_two(const Vec3<T>& v, int exponent) {
  return {std::ldexp(v[0], exponent), std::ldexp(v[1], exponent), std::ldexp(v[2], exponent)};
}

/// `vector` × 2^`exponent`, for sizes that T cannot hold. The vector is zero, or its square is in range.
template <class T>
struct alignas(16) Scaled {
  Vec3<T> vector;
  int exponent;
};

/// `v` with its size moved into the exponent. What is not finite becomes zero.
template <class T>
WEFT_HD WEFT_COLD Scaled<T> split_scale(Vec3<T> v) {
  const T largest = magnitude(v);
  if (largest == 0 || std::isinf(largest)) return {};
  const int exponent = std::ilogb(largest);
  return {times_power_of_two(v, -exponent), exponent};
}

template <class T>
WEFT_HD inline Vec3<T> direction(const Scaled<T>& v) {
  const T squared = dot(v.vector, v.vector);
  return squared > 0 ? unit(v.vector, squared) : Vec3<T>{};
}

}  // namespace weft::detail
