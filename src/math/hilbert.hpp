#pragma once

#include <cstdint>
#include <weft/core/vec.hpp>

namespace weft::detail {

inline constexpr int hilbert_bits = 21;

/// The position of a cell along the Hilbert curve through a cube of 2^21 cells a side, after J. Skilling,
/// "Programming the Hilbert curve" (2004).
WEFT_HD inline std::uint64_t hilbert_key(Vec3<std::uint32_t> cell) {
  std::uint64_t gray = 0;
  for (int level = hilbert_bits - 1; level >= 0; --level) {
    const std::uint32_t finer = (1U << level) - 1;
    for (int axis = 0; axis < 3; ++axis) {
      const std::uint32_t bit = (cell[axis] >> level) & 1;
      gray = gray << 1 | bit;
      // The finer levels are mirrored if the bit is set, and otherwise swapped with the first axis.
      const std::uint32_t swapped = (cell[0] ^ cell[axis]) & finer & (bit - 1);
      cell[0] ^= swapped | (finer & (0 - bit));
      cell[axis] ^= swapped;
    }
  }
  for (int shift = 1; shift < 64; shift *= 2) gray ^= gray >> shift;
  return gray;
}

}  // namespace weft::detail
