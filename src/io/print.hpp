#pragma once

// Numbers as the shortest text that reads back the same. Printing is most of the time that writing a file
// takes, so everyday sizes are turned into digits eight at a time here, and fmt prints the rest.

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace weft::io {

/// `print` may touch this many bytes, whatever the length of the number. It returns the number's end.
inline constexpr std::size_t number_room = 32;

char* print_any(char* out, double value);
char* print_any(char* out, float value);
char* print_any(char* out, std::int64_t value);
char* print_any(char* out, std::uint64_t value);

/// For a value whose size is below `digits::limit`, and which 15 digits or places do not give.
char* print_long(char* out, double value);

namespace digits {

inline constexpr std::uint32_t limit = 100'000'000;

template <class T>
inline constexpr auto powers_of_ten = [] {
  std::array<T, 17> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

inline constexpr auto groups_of_four = [] {
  std::array<std::uint32_t, 10000> groups{};
  for (std::uint32_t n = 0; n < groups.size(); ++n)
    groups[n] = n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  return groups;
}();

/// The eight digits of a number below `limit`, one in each byte, in reading order.
inline std::uint64_t spread(std::uint32_t n) {
  return groups_of_four[n / 10000] | std::uint64_t{groups_of_four[n % 10000]} << 32;
}

inline void store(char* out, std::uint64_t eight) {
  eight |= 0x3030303030303030;
  std::memcpy(out, &eight, 8);
}

inline char* print_whole(char* out, std::uint32_t n) {
  const std::uint64_t eight = spread(n);
  const int zeros = std::countr_zero(eight | std::uint64_t{1} << 56) / 8;
  store(out, eight >> 8 * zeros);
  return out + 8 - zeros;
}

/// The sign and the whole part of a value whose size is below `limit`.
inline char* print_start(char* out, bool negative, double size) {
  *out = '-';
  out += negative ? 1 : 0;
  if (size >= 1) return print_whole(out, static_cast<std::uint32_t>(size));
  *out = '0';
  return out + 1;
}

/// What follows the whole part of `size`, which is `scaled` / 10^places, less the zeros at the end.
inline char* print_fraction(char* out, double size, double scaled, int places) {
  auto fraction = static_cast<std::uint64_t>(static_cast<std::int64_t>(scaled));
  if (size >= 1) fraction -= static_cast<std::uint32_t>(size) * powers_of_ten<std::uint64_t>[places];
  if (fraction == 0) return out;
  *out = '.';
  if (places <= 8) {
    const std::uint64_t all = spread(fraction) >> 8 * (8 - places);
    store(out + 1, all);
    return out + 9 - std::countl_zero(all | 1) / 8;
  }
  fraction *= powers_of_ten<std::uint64_t>[16 - places];
  const std::uint64_t front = spread(fraction / limit), back = spread(fraction % limit);
  store(out + 1, front);
  store(out + 9, back);
  const std::uint64_t has_back = back != 0 ? 1 : 0;  // as arithmetic, since a branch would be a coin toss
  return out + 9 + 8 * has_back - std::countl_zero(back | (front & (has_back - 1)) | 1) / 8;
}

/// Adding 2^52 leaves a double no bits for a fraction.
inline double nearest_whole(double positive) { return positive + 0x1p52 - 0x1p52; }

}  // namespace digits

template <std::integral T>
char* print(char* out, T value) {
  if (static_cast<std::uint64_t>(value) < digits::limit) return digits::print_whole(out, value);
  return print_any(out, std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{value});
}

/// No two decimals of 15 digits give the same double, so one that divides back to `value` is the shortest.
inline char* print(char* out, double value) {
  using namespace digits;
  const double size = std::abs(value);
  if (!(size < limit)) return print_any(out, value);
  char* point = print_start(out, std::signbit(value), size);
  const int places = size < 1 ? 15 : 15 - static_cast<int>(point - out) + (value < 0 ? 1 : 0);
  const double scale = powers_of_ten<double>[places], scaled = nearest_whole(size * scale);
  return scaled / scale == size ? print_fraction(point, size, scaled, places) : print_long(out, value);
}

/// Take the fewest places whose step is below the float's: rounding to them always reads back, and at most
/// one decimal with fewer places does.
inline char* print(char* out, float value) {
  using namespace digits;
  const double size = std::abs(value);
  const auto below = std::bit_cast<std::uint32_t>(std::abs(value)) - 1;
  const std::uint32_t step_bits = 150 - (below >> 23);  // the step down to the next float is 2^-this
  if (step_bits < 2 || step_bits > 49)
    return size == 0 ? print_start(out, std::signbit(value), 0) : print_any(out, value);
  const auto places = static_cast<int>(step_bits * 1233 >> 12) + 1;  // 1233 / 4096 is log10(2)
  const double scale = powers_of_ten<double>[places];
  const double exact = size * scale, reach = (size - std::bit_cast<float>(below)) * scale * 0.499999;
  const std::array candidates{nearest_whole(exact), nearest_whole(exact * 0.1) * 10};
  const double scaled = candidates[std::abs(candidates[1] - exact) < reach ? 1 : 0];
  return print_fraction(print_start(out, std::signbit(value), size), size, scaled, places);
}

}  // namespace weft::io
