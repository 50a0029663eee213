#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>
#include <weft/core/config.hpp>

namespace weft::detail {

/// Puts the distinct numbers first, in ascending order, and returns their count. Where they are dense, a bit
/// for each takes linear time.
inline std::size_t sort_unique(std::span<Index> numbers) {
  if (numbers.empty()) return 0;
  const auto [lowest, highest] = std::ranges::minmax(numbers);
  const std::size_t words = (highest - lowest) / 64 + 1;
  if (words > 4 * numbers.size()) {
    std::ranges::sort(numbers);
    return std::unique(numbers.begin(), numbers.end()) - numbers.begin();
  }
  std::vector<std::uint64_t> bits(words);
  for (const Index number : numbers)
    bits[(number - lowest) / 64] |= std::uint64_t{1} << (number - lowest) % 64;
  std::size_t count = 0;
  for (std::size_t word = 0; word < words; ++word)
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1)
      numbers[count++] = lowest + 64 * word + std::countr_zero(rest);
  return count;
}

}  // namespace weft::detail
