#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/core/config.hpp>

namespace weft::detail {

/// A one-to-one map in which each bit of the input changes half of those of the output (SplitMix64).
inline std::uint64_t mix(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// Sample `number` of a sequence that spreads over [0, `count`) with no period. `count` is at most 2^32.
WEFT_HD constexpr std::size_t golden_place(std::size_t number, std::size_t count) {
  return number * 0x9e3779b9 % (1UL << 32) * count >> 32;
}

}  // namespace weft::detail
