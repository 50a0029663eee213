#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "exec/primitives.hpp"
#include "exec/simd.hpp"

namespace weft::detail {

/// Combines `of_range(begin, end)` for ranges that cover `count`.
template <class Result, class OfRange, class Combine>
Result reduce_ranges(const Cpu& cpu, std::size_t count, Result identity, const OfRange& of_range,
                     const Combine& combine) {
  constexpr std::size_t grain = 32768;
  std::vector<Result> partial(divide_up(count, grain));
  cpu.for_ranges(count, grain,
                 [&](std::size_t begin, std::size_t end) { partial[begin / grain] = of_range(begin, end); });
  return std::accumulate(partial.begin(), partial.end(), identity, combine);
}

/// Combines `value(i)` for each i below `count`. The result of `combine` must not depend on the order.
template <class Result, class Value, class Combine>
Result reduce(const Cpu& cpu, std::size_t count, Result identity, const Value& value,
              const Combine& combine) {
  const auto of_range = [&](std::size_t begin, std::size_t end) {
    return with_simd([&](auto /*bytes*/) {
      Result result = identity;
      for (std::size_t i = begin; i < end; ++i) result = combine(result, value(i));
      return result;
    });
  };
  return reduce_ranges(cpu, count, identity, of_range, combine);
}

}  // namespace weft::detail
