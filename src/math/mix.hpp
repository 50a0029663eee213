#pragma once

#include <cstdint>

namespace weft::detail {

/// A one-to-one map in which each bit of the input changes half of those of the output (SplitMix64).
inline std::uint64_t mix(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

}  // namespace weft::detail
