#pragma once

// The maths is written once for a `Number`: float, double, or one of the compiler's vectors of them. All of
// these have arithmetic, comparisons and `?:`. Conditions are joined with `&` and `|`, which serve vectors
// too.

#include <cmath>
#include <type_traits>
#include <utility>
#include <weft/core/unroll.hpp>
#include <weft/core/vec.hpp>

/// Keeps a rare path out of the kernels, where it would take registers from the common one.
#define WEFT_COLD __attribute__((noinline, cold))

namespace weft::detail {

template <class Number>
struct ScalarType {
  using Type = std::remove_cvref_t<decltype(std::declval<Number>()[0])>;
};
template <class Number>
  requires std::is_floating_point_v<Number>
struct ScalarType<Number> {
  using Type = Number;
};

template <class Number>
using ScalarOf = typename ScalarType<Number>::Type;

template <class Number>
using MaskOf = decltype(Number{} < Number{});

template <class Number>
inline constexpr int lane_count = sizeof(Number) / sizeof(ScalarOf<Number>);

template <class Number>
WEFT_HD inline Number constant(double value) {
  return static_cast<ScalarOf<Number>>(value) - Number{};
}

/// The number 1. It is hidden from g++ in a vector, which compiles `lesser` to one instruction only then.
template <class Number>
WEFT_HD inline Number hidden_one() {
  if constexpr (std::is_floating_point_v<Number>) {
    return 1;
  } else {
    static const volatile ScalarOf<Number> one = 1;
    return static_cast<ScalarOf<Number>>(one) - Number{};
  }
}

template <class Number>
WEFT_HD inline Number square_root(Number x) {
  if constexpr (std::is_floating_point_v<Number>) {
    return std::sqrt(x);
  } else {
    Number root{};
    for (int lane = 0; lane < lane_count<Number>; ++lane) root[lane] = std::sqrt(x[lane]);
    return root;
  }
}

template <class Number>
WEFT_HD inline Number lesser(Number a, Number b) {
  return b < a ? b : a;
}

template <class Number>
WEFT_HD inline Number greater(Number a, Number b) {
  return a < b ? b : a;
}

template <class Number>
WEFT_HD inline Number absolute(Number x) {
  if constexpr (std::is_floating_point_v<Number>)
    return std::abs(x);
  else
    return greater(x, -x);
}

}  // namespace weft::detail
