#include "io/print.hpp"

#include <fmt/compile.h>

namespace weft::io {

char* print_any(char* out, double value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }
char* print_any(char* out, float value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }
char* print_any(char* out, std::int64_t value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }
char* print_any(char* out, std::uint64_t value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }

/// As for a float, but in 128-bit integers, since a double would round the products.
char* print_long(char* out, double value) {
  using namespace digits;
  using Wide = __uint128_t;
  const double size = std::abs(value);
  if (size < 1e-4) return print_any(out, value);  // which takes an exponent
  constexpr std::uint64_t leading_bit = std::uint64_t{1} << 52;
  const auto bits = std::bit_cast<std::uint64_t>(size);
  const std::uint64_t step_bits = 1075 - (bits >> 52), places = (step_bits * 1233 >> 12) + 1;
  const Wide scale =
      Wide{powers_of_ten<std::uint64_t>[places / 2]} * powers_of_ten<std::uint64_t>[(places + 1) / 2];
  const Wide exact = (bits % leading_bit + leading_bit) * scale;
  const auto below = static_cast<std::uint64_t>(exact >> step_bits);
  const std::uint64_t nearest =
      (exact + (Wide{1} << (step_bits - 1)) - 1 + below % 2) >> step_bits;  // ties to even
  const std::uint64_t shorter = (below + 5) / 10 * 10;
  const bool reads_back = 2 * ((Wide{shorter} << step_bits) - exact) + scale < 2 * scale;
  const std::uint64_t scaled = reads_back ? shorter : nearest;

  char text[44]{};
  store(text, spread(scaled / limit / limit));
  store(text + 8, spread(scaled / limit % limit));
  store(text + 16, spread(scaled % limit));
  out = print_start(out, value < 0, size);
  *out = '.';
  std::memcpy(out + 1, text + 24 - places, 20);
  out += places + (reads_back ? 0 : 1);
  while (out[-1] == '0') --out;
  return out;
}

}  // namespace weft::io
