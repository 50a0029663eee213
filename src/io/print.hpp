#pragma once

// Numbers as the shortest text that reads back the same. Printing is most of the time that writing a file
// takes, so everyday sizes are turned into digits eight at a time here, and fmt prints the rest.

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>

namespace weft::io {

/// `print` may touch this many bytes, whatever the length of the number. It returns the number's end.
inline constexpr std::size_t number_room = 32;

char* print_any(char* out, double value);
char* print_any(char* out, float value);
char* print_any(char* out, std::int64_t value);
char* print_any(char* out, std::uint64_t value);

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

/// The point and `places` (at most 16) digits, less the zeros at the end.
inline char* print_fraction(char* out, std::uint64_t fraction, int places) {
  if (fraction == 0) return out;
  fraction *= powers_of_ten<std::uint64_t>[16 - places];
  const std::uint64_t front = spread(fraction / limit), back = spread(fraction % limit);
  *out = '.';
  store(out + 1, front);
  store(out + 9, back);
  const int zero_bits = std::countl_zero(back | 1) + (back == 0 ? std::countl_zero(front | 1) + 1 : 0);
  return out + 17 - zero_bits / 8;
}

inline char* print_sign(char* out, bool negative) {
  *out = '-';
  return out + (negative ? 1 : 0);
}

inline std::int64_t nearest(double positive) { return static_cast<std::int64_t>(positive + 0.5); }  // NOLINT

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
  const auto whole = static_cast<std::uint32_t>(size);
  char* start = print_sign(out, std::signbit(value));
  char* point = start + 1;
  int places = 15;
  *start = '0';
  if (whole > 0) {
    point = print_whole(start, whole);
    places -= static_cast<int>(point - start);
  }
  const double scale = powers_of_ten<double>[places];
  const std::int64_t scaled = nearest(size * scale);
  if (static_cast<double>(scaled) / scale != size) return print_any(out, value);
  return print_fraction(point, scaled - whole * powers_of_ten<std::uint64_t>[places], places);
}

/// Take the fewest places whose step is below the float's: rounding to them always reads back, and at most
/// one decimal with fewer places does. After Giulietti, "The Schubfach way to render doubles".
inline char* print(char* out, float value) {
  using namespace digits;
  const float size = std::abs(value);
  if (size == 0) return print_whole(print_sign(out, std::signbit(value)), 0);
  if (!(size > 0x1p-26F && size < 0x1p23F)) return print_any(out, value);
  const auto below = std::bit_cast<std::uint32_t>(size) - 1;
  const int step_bits = 150 - static_cast<int>(below >> 23);  // the step down to the next float is 2^-this
  const int places = (step_bits * 1233 >> 12) + 1;            // 1233 / 4096 is log10(2)
  const double scale = powers_of_ten<double>[places];
  const double exact = size * scale, reach = (size - std::bit_cast<float>(below)) * scale * 0.499999;
  const std::int64_t longer = nearest(exact), shorter = nearest(exact * 0.1) * 10;
  const std::int64_t fits = std::abs(static_cast<double>(shorter) - exact) < reach ? 1 : 0;
  const std::int64_t scaled = longer + fits * (shorter - longer);  // a branch here would be a coin toss
  const auto whole = static_cast<std::uint32_t>(size);
  char* point = print_whole(print_sign(out, value < 0), whole);
  return print_fraction(point, scaled - whole * powers_of_ten<std::uint64_t>[places], places);
}

}  // namespace weft::io
