#pragma once

#include <weft/core/config.hpp>

namespace weft {

/// One item of a view, by value: `Vec<float, 3>{1, 2, 3}`.
template <class T, int N>
struct Vec {
  T values[N];

  WEFT_HD constexpr T& operator[](int c) { return values[c]; }
  WEFT_HD constexpr const T& operator[](int c) const { return values[c]; }

  WEFT_HD friend constexpr bool operator==(const Vec& a, const Vec& b) {
    for (int c = 0; c < N; ++c)
      if (a[c] != b[c]) return false;
    return true;
  }
  WEFT_HD friend constexpr Vec operator+(Vec a, const Vec& b) {
    for (int c = 0; c < N; ++c) a[c] = a[c] + b[c];
    return a;
  }
  WEFT_HD friend constexpr Vec operator-(Vec a, const Vec& b) {
    for (int c = 0; c < N; ++c) a[c] = a[c] - b[c];
    return a;
  }
  WEFT_HD friend constexpr Vec operator*(Vec a, T factor) {
    for (int c = 0; c < N; ++c) a[c] = a[c] * factor;
    return a;
  }
};

template <class T>
using Vec3 = Vec<T, 3>;

template <class T, int N>
WEFT_HD constexpr T dot(const Vec<T, N>& a, const Vec<T, N>& b) {
  T sum = a[0] * b[0];
  for (int c = 1; c < N; ++c) sum = sum + a[c] * b[c];
  return sum;
}

template <class T>
WEFT_HD constexpr Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Each component converted to `To`.
template <class To, class T, int N>
WEFT_HD constexpr Vec<To, N> vec_cast(const Vec<T, N>& v) {
  Vec<To, N> converted{};
  for (int c = 0; c < N; ++c) converted[c] = static_cast<To>(v[c]);
  return converted;
}

}  // namespace weft
