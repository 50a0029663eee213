#pragma once

#include "math/direction.hpp"

namespace weft::detail {

/// The direction of a sum of terms that were rounded to T, or zero if it has none.
template <class T, class Number>
WEFT_HD inline Vec3<Number> direction_above_noise(const Vec3<Number>& sum, Number bulk) {
  const Number squared = dot(sum, sum);
  const Number noise = bulk * constant<Number>(noise_share<T>);
  const auto is_clear = squared > noise * noise;
  const Vec3<Number> normal = unit(sum, is_clear ? squared : constant<Number>(1));
  return {is_clear ? normal[0] : Number{}, is_clear ? normal[1] : Number{}, is_clear ? normal[2] : Number{}};
}

/// Whether a sum that is rounded to the type of its terms can be brought to unit length in that type.
template <class Number>
WEFT_HD inline MaskOf<Number> fits_its_terms(const Vec3<Number>& sum, Number bulk) {
  const MaskOf<Number> is_empty = bulk == 0;
  return in_range(dot(sum, sum)) | is_empty;
}

template <class Number>
WEFT_HD inline Number bulk_of(const Vec3<Number>& term) {
  return absolute(term[0]) + absolute(term[1]) + absolute(term[2]);
}

/// A sum of face vectors of any size. It is in double, so that a float mesh may have a valence of millions.
struct NormalSum {
  Vec3<double> sum;
  double bulk;  // of the terms' magnitudes, to tell a small sum from one that has cancelled
  int exponent;
  int zero;  // in place of padding, since sums are sent as bytes

  template <class T>
  WEFT_HD static NormalSum of(const Scaled<T>& term) {
    const Vec3<T>& v = term.vector;
    return {vec_cast<double>(v), bulk_of(v), term.exponent, 0};
  }

  WEFT_HD void add(const NormalSum& other) {
    if (other.exponent == exponent) {
      sum = sum + other.sum;
      bulk += other.bulk;
    } else {
      *this = add_unlike(*this, other);
    }
  }

  /// Sums of one exponent can be added part by part, from 0 to 3.
  WEFT_HD double& part(Index i) { return i < 3 ? sum.values[i] : bulk; }

  template <class T>
  WEFT_HD Vec3<T> normal() const {
    const Vec3<T> rounded = vec_cast<T>(sum);
    if (sizeof(T) == 8 || fits_its_terms(rounded, static_cast<T>(bulk)))
      return direction_above_noise<T>(rounded, static_cast<T>(bulk));
    return vec_cast<T>(direction_above_noise<T>(sum, bulk));
  }

 private:
  WEFT_HD WEFT_COLD static NormalSum add_unlike(NormalSum a, NormalSum b) {
    if (a.bulk == 0 || b.bulk == 0) return b.bulk == 0 ? a : b;
    const int top = greater(a.exponent, b.exponent);
    return {times_power_of_two(a.sum, a.exponent - top) + times_power_of_two(b.sum, b.exponent - top),
            std::ldexp(a.bulk, a.exponent - top) + std::ldexp(b.bulk, b.exponent - top), top, 0};
  }
};

}  // namespace weft::detail
