#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "exec/primitives.hpp"
#include "exec/simd.hpp"

namespace weft::detail {

/// Combines `value(i)` for each i below `count`. The result of `combine` must not depend on the order.
template <class Result, class Value, class Combine>
Result reduce(const Cpu& cpu, std::size_t count, Result identity, const Value& value,
              const Combine& combine) {
  constexpr std::size_t grain = 32768;
  std::vector<Result> partial(divide_up(count, grain));
  cpu.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    with_simd([&](auto /*bytes*/) {
      Result result = identity;
      for (std::size_t i = begin; i < end; ++i) result = combine(result, value(i));
      partial[begin / grain] = result;
    });
  });
  return std::accumulate(partial.begin(), partial.end(), identity, combine);
}

}  // namespace weft::detail
