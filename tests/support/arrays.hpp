#pragma once

// Vectors in and out of an executor's memory, and ways to compare them.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>
#include <weft/core/array.hpp>
#include <weft/core/make_view.hpp>
#include <weft/ops/copy.hpp>

template <int N, class L = weft::AoS, class E, class T>
auto upload(const E& exec, const std::vector<T>& values, L layout = {}) {
  auto array = weft::make_array<T, N>(exec, values.size() / N, layout);
  weft::copy(exec, weft::view<N>(values), array);
  return array;
}

template <class E, class V>
auto download(const E& exec, const V& items) {
  using View = weft::ViewOf<const V>;
  std::vector<typename View::Scalar> values(items.size() * View::width);
  weft::copy(exec, items, weft::view<View::width>(values));
  return values;
}

/// An output full of NaN, so that an item which is not written fails the test.
template <class T, int N, class L = weft::AoS, class E>
auto poisoned(const E& exec, std::size_t size, L layout = {}) {
  return upload<N>(exec, std::vector<T>(size * N, std::numeric_limits<T>::quiet_NaN()), layout);
}

template <class To, class From>
std::vector<To> converted(const std::vector<From>& values) {
  return {values.begin(), values.end()};
}

/// 1, 2, 3 and so on.
template <class T>
std::vector<T> counting(std::size_t count) {
  std::vector<T> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<T>(i + 1);
  return values;
}

template <class T>
bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

/// The largest difference, in units of T's epsilon. Infinite for NaN or different sizes.
template <class T, class U>
double error_of(const std::vector<T>& actual, const std::vector<U>& expected) {
  double error = actual.size() == expected.size() ? 0 : INFINITY;
  for (std::size_t i = 0; i < std::min(actual.size(), expected.size()); ++i) {
    const double difference = std::abs(static_cast<double>(actual[i]) - expected[i]);
    error = std::isnan(difference) ? INFINITY : std::max(error, difference);
  }
  return error / std::numeric_limits<T>::epsilon();
}
