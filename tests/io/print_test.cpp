#include "io/print.hpp"

#include <charconv>
#include <cstdlib>
#include <limits>
#include <random>
#include <string>

#include "support/catch.hpp"

namespace {

template <class T>
std::string printed(T value) {
  char text[weft::io::number_room];
  return {text, weft::io::print(text, value)};
}

std::size_t significant_digits(const std::string& text) {
  std::string digits = text.substr(0, text.find('e'));
  std::erase_if(digits, [](char c) { return c < '0'; });
  return digits.find_last_not_of('0') - digits.find_first_not_of('0') + 1;
}

/// The standard library reads the text back, and has no shorter one.
template <class T>
bool is_exact_and_shortest(T value) {
  const std::string text = printed(value);
  T back = 0;
  std::from_chars(text.data(), text.data() + text.size(), back);
  char shortest[64];
  char* end = std::to_chars(shortest, shortest + 64, value, std::chars_format::scientific).ptr;
  return back == value && significant_digits(text) == significant_digits({shortest, end});
}

}  // namespace

TEST_CASE("numbers are printed plainly") {
  CHECK(printed(0.0) == "0");
  CHECK(printed(-0.0) == "-0");
  CHECK(printed(-0.0F) == "-0");
  CHECK(printed(1.0F) == "1");
  CHECK(printed(0.1F) == "0.1");
  CHECK(printed(double{0.1F}) == "0.10000000149011612");
  CHECK(printed(-4499999.998) == "-4499999.998");
  CHECK(printed(1e-20) == "1e-20");
  CHECK(printed(std::numeric_limits<float>::quiet_NaN()) == "nan");
  CHECK(printed(std::int8_t{-128}) == "-128");
  CHECK(printed(std::numeric_limits<std::uint64_t>::max()) == "18446744073709551615");
  for (std::uint64_t power = 1; power < 1'000'000'000'000; power *= 10)
    for (const std::uint64_t n : {power - 1, power, power + 1}) CHECK(printed(n) == std::to_string(n));
}

TEST_CASE("real numbers get the shortest text that reads back the same") {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 30000; ++i) {
    const std::string digits = std::to_string(random()).substr(0, 1 + random() % 17);
    const std::string decimal = (i % 2 == 0 ? "-0." : "0.") + digits + "e" + std::to_string(i % 29 - 14);
    const double value = std::strtod(decimal.c_str(), nullptr);
    if (!is_exact_and_shortest(value) || !is_exact_and_shortest(static_cast<float>(value))) FAIL(decimal);
  }
  for (int i = 0; i < 100000; ++i) {  // with any number of low bits clear, which brings ties
    const std::uint64_t bits = random() >> 11 | std::uint64_t{1} << 52,
                        clear = i % 2 == 0 ? 0 : random() % 40;
    const double value = std::ldexp(static_cast<double>(bits >> clear << clear), -25 - i % 41);
    char nearest[64];
    char* end = std::to_chars(nearest, nearest + 64, value, std::chars_format::fixed).ptr;
    if (printed(value) != std::string(nearest, end)) FAIL(std::string(nearest, end));
  }
  for (int exponent = -60; exponent < 60; ++exponent)
    for (const double value : {std::ldexp(1.0, exponent), std::nextafter(std::ldexp(1.0, exponent), 0.0)}) {
      CHECK(is_exact_and_shortest(value));
      CHECK(std::stof(printed(static_cast<float>(value))) == static_cast<float>(value));
    }
}
