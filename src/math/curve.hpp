#pragma once

// Places along space-filling curves through a grid of 2^60 cells: 2^30 a side in 2D, and 2^20 in 3D.

#include <array>
#include <bit>
#include <cstdint>
#include <weft/core/vec.hpp>

#include "math/number.hpp"

namespace weft::detail {

inline constexpr int curve_bits = 60;

/// Bit b of `value` moves to bit b × `Axes`.
template <int Axes>
WEFT_HD constexpr std::uint64_t spread_bits(std::uint64_t value) {
  constexpr std::uint64_t masks[2][5] = {
      {0x0000ffff0000ffff, 0x00ff00ff00ff00ff, 0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555},
      {0x001f00000000ffff, 0x001f0000ff0000ff, 0x100f00f00f00f00f, 0x10c30c30c30c30c3, 0x1249249249249249}};
  for (int step = 0; step < 5; ++step)
    value = (value | value << ((Axes - 1) * 16 >> step)) & masks[Axes - 2][step];
  return value;
}

/// No difference of such points overflows.
template <class T>
WEFT_HD inline Vec3<double> halved(const Vec3<T>& point) {
  return vec_cast<double>(point) * 0.5;
}

/// A square or cube over the first `Axes` components of `halved` points.
template <int Axes>
class CurveGrid {
 public:
  CurveGrid(const Vec3<double>& lower, double width)
      : lower_(lower), cells_per_length_(width > 0 ? side / width : 0) {}

  WEFT_HD std::uint64_t morton_key(const Vec3<double>& point) const {
    const Vec3<double> place = (point - lower_) * cells_per_length_;
    Vec<std::uint32_t, Axes> cell{};
    for (int c = 0; c < Axes; ++c)
      cell[c] = static_cast<std::int32_t>(lesser(greater(0.0, place[c]), side - 1));  // 0 for NaN
    std::uint64_t key = 0;
    for (int c = 0; c < Axes; ++c) key |= spread_bits<Axes>(cell[c]) << c;
    return key;
  }

 private:
  static constexpr double side = 1 << (curve_bits / Axes);
  Vec3<double> lower_;
  double cells_per_length_;
};

/// Entry 64 × orientation + six Morton bits holds 64 × the next orientation + six Hilbert bits.
using HilbertTable = std::array<std::uint16_t, 24 * 64>;

/// An orientation is the corner where the curve enters a cell, and the axis along which it crosses it. After
/// C. Hamilton, "Compact Hilbert Indices" (2006).
template <unsigned Axes>
constexpr HilbertTable hilbert_table() {
  constexpr unsigned corners = 1U << Axes;
  const auto rotate_left = [](unsigned bits, unsigned by) {
    return (bits << by | bits >> (Axes - by)) % corners;
  };
  HilbertTable table{};
  for (unsigned entry = 0; entry < Axes * corners * 64; ++entry) {
    unsigned corner = entry / 64 / Axes;
    unsigned axis = entry / 64 % Axes;
    unsigned places = 0;
    for (unsigned shift = 6; shift > 0;) {
      shift -= Axes;
      const unsigned gray = rotate_left((entry >> shift) % corners ^ corner, Axes - axis - 1);
      const unsigned place = gray ^ gray >> 1 ^ gray >> 2;
      places |= place << shift;
      const unsigned pair = place == 0 ? 0 : (place - 1) / 2 * 2;
      corner ^= rotate_left(pair ^ pair >> 1, axis + 1);
      axis = (axis + 1 + (place == 0 ? 0 : std::countr_one(pair + 1))) % Axes;
    }
    table[entry] = 64 * (corner * Axes + axis) + places;
  }
  return table;
}

/// Each key is a chain of look-ups, so a CPU is quicker with several at once.
template <int Count>
WEFT_HD inline Vec<std::uint64_t, Count> hilbert_keys(const std::uint64_t* mortons,
                                                      const std::uint16_t* table) {
  Vec<std::uint64_t, Count> keys{};
  Vec<unsigned, Count> entries{};
  WEFT_UNROLL
  for (int shift = curve_bits - 6; shift >= 0; shift -= 6) {
    WEFT_UNROLL
    for (int i = 0; i < Count; ++i) {
      entries[i] = table[entries[i] / 64 * 64 + (mortons[i] >> shift) % 64];
      keys[i] = keys[i] << 6 | entries[i] % 64;
    }
  }
  return keys;
}

}  // namespace weft::detail
