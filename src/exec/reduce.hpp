#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "exec/primitives.hpp"
#include "exec/simd.hpp"

namespace weft::detail {

/// Combines `of_range(bytes, begin, end)` for ranges that cover `count`. `bytes` is as in `with_simd`.
template <class Result, class OfRange, class Combine>
Result reduce_ranges(const Cpu& cpu, std::size_t count, Result identity, const OfRange& of_range,
                     const Combine& combine) {
  constexpr std::size_t grain = 32768;
  std::vector<Result> partial(divide_up(count, grain));
  cpu.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    with_simd([&](auto bytes) { partial[begin / grain] = of_range(bytes, begin, end); });
  });
  return std::accumulate(partial.begin(), partial.end(), identity, combine);
}

/// Combines `value(i)` for each i below `count`. The result of `combine` must not depend on the order.
template <class Result, class Value, class Combine>
Result reduce(const Cpu& cpu, std::size_t count, Result identity, const Value& value,
              const Combine& combine) {
  const auto of_range = [&](auto /*bytes*/, std::size_t i, std::size_t end) {
    Result result = identity;
    for (; i < end; ++i) result = combine(result, value(i));
    return result;
  };
  return reduce_ranges(cpu, count, identity, of_range, combine);
}

}  // namespace weft::detail
