#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/input_file.hpp"

namespace weft::io {

static_assert(std::endian::native == std::endian::little, "digits are handled eight at a time");

/// What a text format allows besides words and blanks.
struct Syntax {
  bool hash_comments = false;  ///< '#' ends the words of a line.
  bool continuation = false;   ///< A backslash joins the next line to this one.
  bool ignore_lines = false;   ///< A line end is a blank like any other.
};

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }
inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
std::string_view trim(std::string_view text);
/// Whether two words differ at most in the case of their letters.
inline bool same_word(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return a.size() == b.size() && (a == b || std::ranges::equal(a, b, {}, lower, lower));
}

/// Leaves out the NUL and Ctrl-Z bytes that some programs put at the end.
std::string_view without_padding(std::string_view text);

/// Cuts text, `without_padding`, into pieces of whole lines, each a task for one thread. The cuts depend on
/// the text alone.
std::vector<std::string_view> split_lines(std::string_view text);

/// Reads words and numbers from whole lines of an InputFile. Lines end in LF, CRLF or CR.
/// The inline parts serve tidy text; all else, and every failure, is out of line.
class Scanner {
 public:
  Scanner(const InputFile& file, std::string_view text, Syntax syntax = {})
      : at_(text.data()), end_(text.data() + text.size()), file_(&file), syntax_(syntax) {}

  const InputFile& file() const { return *file_; }
  const char* position() const { return at_; }
  void move_to(const char* position) { at_ = position; }
  bool done() const { return at_ >= end_; }

  /// Skips blanks, and says whether this line has another word.
  bool more() {
    if (*at_ == '\n' && !syntax_.ignore_lines) return false;
    if ((*at_ == ' ' || *at_ == '\n') && starts_word(at_[1]) && at_ + 1 < end_) return ++at_, true;
    return (starts_word(*at_) && !done()) || skip_blanks();
  }

  /// Passes `text` if it comes next.
  bool accept(std::string_view text) {
    if (std::memcmp(at_, text.data(), text.size()) != 0) return false;
    return at_ += text.size(), true;
  }

  /// Goes to the start of the next line.
  void next_line() {
    if (*at_ == '\n')
      ++at_;
    else
      skip_line();
  }

  /// How many of the lines that are left have a word. The position is at the start of one.
  std::size_t count_records() const;

  /// The next word, which is empty at the end of a line.
  std::string_view word();
  /// The letters that start right at the position.
  std::string_view letters() {
    const char* start = at_;
    while (is_letter(*at_)) ++at_;
    return {start, at_};
  }
  /// The next word, which stays the next.
  std::string_view peek() const { return Scanner(*this).word(); }
  /// All up to the end of the line, less the blanks round it.
  std::string_view rest_of_line();

  // Numbers start right at the position, so call `more` first.

  /// A word that is a real number, correctly rounded. It may be infinite or NaN.
  template <class T = double>
  T real() {
    T value;
    const auto [stop, error] = fast_float::from_chars(at_, end_, value);
    if (error != std::errc() || !is_separator(*stop)) [[unlikely]]
      return unusual_real<T>();
    at_ = stop;
    return value;
  }

  double coordinate() {
    const char* start = at_;
    const double value = real();
    if (!std::isfinite(value)) [[unlikely]]
      fail_word(start, "is not a finite coordinate");
    return value;
  }

  /// An integer that need not be all of its word. Too large a one gives the limit of the type.
  std::int64_t integer_prefix() {
    const std::uint64_t bytes = digit_values(at_);
    const int length = std::countr_zero(non_digits(bytes)) / 8;
    if (length == 0 || (length == 8 && is_digit(at_[8]))) [[unlikely]]
      return long_or_signed_integer();
    at_ += length;
    return join_digits(bytes, length);
  }

  /// Passes whole lines that are `lead` and then three positive numbers of up to eight digits, each after one
  /// space. Stops at any other line, or when `numbers` is full. Returns how many numbers it took.
  std::size_t tidy_triples(char lead, std::span<std::uint32_t> numbers);

  /// Fails unless the word that the last integer was in ends here.
  void end_integer() {
    if (!is_separator(*at_)) [[unlikely]]
      end_unusual_integer();
  }

  /// A word that is a number which `T` can hold.
  template <class T>
  T number() {
    if constexpr (std::is_floating_point_v<T>) {
      return real<T>();
    } else if constexpr (sizeof(T) == 8) {
      const std::uint64_t bytes = digit_values(at_);
      const int length = std::countr_zero(non_digits(bytes)) / 8;
      if (length == 0 || !is_separator(at_[length])) [[unlikely]]
        return wide_integer<T>();
      at_ += length;
      return join_digits(bytes, length);
    } else {
      const char* start = at_;
      const std::int64_t value = integer_prefix();
      end_integer();
      if (value != static_cast<T>(value)) [[unlikely]]
        fail_range(start, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
      return static_cast<T>(value);
    }
  }

  [[noreturn]] void fail(const std::string& cause) const { file_->fail_on_line(at_, cause); }
  /// Fails with the word that holds `where`, quoted, and then `complaint`.
  [[noreturn]] void fail_word(const char* where, std::string_view complaint) const;
  [[noreturn]] void fail_word(std::string_view word, std::string_view complaint) const {
    fail_word(start_of(word), complaint);
  }
  /// Fails because the line, or the file, ends before `what`.
  [[noreturn]] void fail_missing(std::string_view what) const;

 private:
  /// Eight bytes, in which the digits have become 0 to 9.
  static std::uint64_t digit_values(const char* text) {
    std::uint64_t bytes;
    std::memcpy(&bytes, text, 8);
    return bytes ^ 0x3030303030303030;
  }
  /// The top bit of each byte that is above 9, up to the first such byte.
  static std::uint64_t non_digits(std::uint64_t bytes) {
    return (bytes | (bytes + 0x7676767676767676)) & 0x8080808080808080;
  }
  /// The number that the first `length` bytes spell.
  static std::uint32_t join_digits(std::uint64_t bytes, unsigned length) {
    bytes <<= 64 - 8 * length;
    bytes = (bytes * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    bytes = (bytes * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return bytes * (std::uint64_t{10000} << 32 | 1) >> 32;
  }

  static bool starts_word(char c) { return c > '#' && c != '\\'; }
  static bool is_separator(char c) { return static_cast<unsigned char>(c) <= ' '; }
  bool ends_word(const char* c) const;
  bool continues_line(const char* c) const;
  bool skip_blanks();
  void skip_line();
  template <class T>
  T unusual_real();
  template <class T>
  T wide_integer();
  std::int64_t long_or_signed_integer();
  void end_unusual_integer();
  [[noreturn]] void fail_range(const char* where, std::int64_t least, std::uint64_t most) const;

  const char* at_;
  const char* end_;
  const InputFile* file_;
  Syntax syntax_;
};

}  // namespace weft::io
