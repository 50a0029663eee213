#include "io/scanner.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace weft::io {
namespace {

const char* after_line_end(const char* c) { return c + (c[0] == '\r' && c[1] == '\n' ? 2 : 1); }

const char* find_line_end(const char* c, const char* end) {
  return std::find_if(std::min(c + std::strcspn(c, "\r\n"), end), end, is_line_end);  // strcspn stops at NUL
}

/// Where a number's digits or minus sign start: from_chars takes no plus sign.
const char* after_plus(const char* c) { return c + (c[0] == '+' && c[1] != '-' ? 1 : 0); }

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_padding(std::string_view text) {
  return text.substr(0, text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  constexpr std::size_t piece_bytes = std::size_t{256} << 10;
  text = without_padding(text);
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const char *start = text.data(), *end = start + text.size();
    const char* cut = start + std::min(piece_bytes, text.size());
    for (bool joined = true; joined && cut < end;) {
      cut = find_line_end(cut, end);
      if (cut == end) break;
      const std::string_view before = trim({start, cut - (cut[0] == '\n' && cut[-1] == '\r' ? 1 : 0)});
      joined = before.ends_with('\\');
      cut = after_line_end(cut);
    }
    pieces.emplace_back(start, cut);
    text = {cut, end};
  }
  return pieces;
}

bool Scanner::continues_line(const char* c) const {
  if (!syntax_.continuation || *c != '\\') return false;
  c = std::find_if_not(c + 1, end_, is_blank);
  return c == end_ || is_line_end(*c);
}

bool Scanner::ends_word(const char* c) const {
  return c >= end_ || is_blank(*c) || is_line_end(*c) || continues_line(c);
}

bool Scanner::skip_blanks() {
  while (!done()) {
    if (is_blank(*at_) || (syntax_.ignore_lines && is_line_end(*at_)))
      ++at_;
    else if (continues_line(at_) || (syntax_.ignore_lines && syntax_.hash_comments && *at_ == '#'))
      skip_line();
    else
      return !is_line_end(*at_) && !(syntax_.hash_comments && *at_ == '#');
  }
  return false;
}

std::size_t Scanner::count_records() const {
  if (done()) return 0;
  // Most lines start with their word. Counters of one byte let the compiler take a whole vector at a time.
  std::size_t records = 1;
  std::uint8_t unusual = syntax_.continuation || !starts_word(*at_) ? 1 : 0;
  for (const char* block = at_ + 1; block < end_ && unusual == 0;) {
    const char* stop = block + std::min<std::ptrdiff_t>(end_ - block, 240);
    std::uint8_t lines = 0;
    for (; block < stop; ++block) {
      const std::uint8_t starts = int{is_line_end(block[-1])} & int{!is_line_end(*block)};
      lines += starts;
      unusual |= starts & int{!starts_word(*block)};
    }
    records += lines;
  }
  if (unusual == 0) return records;
  records = 0;
  for (Scanner in = *this; !in.done(); in.next_line()) records += in.more() ? 1 : 0;
  return records;
}

void Scanner::skip_line() {
  at_ = find_line_end(at_, end_);
  if (!done()) at_ = after_line_end(at_);
}

std::string_view Scanner::word() {
  if (!more()) return {at_, at_};
  const char* start = at_;
  while (!ends_word(at_)) ++at_;
  return {start, at_};
}

std::string_view Scanner::rest_of_line() {
  const char* start = at_;
  at_ = find_line_end(at_, end_);
  return trim({start, at_});
}

template <class T>
T Scanner::unusual_real() {
  const char* start = at_;
  T value{};
  const auto [stop, error] = fast_float::from_chars(after_plus(start), end_, value);
  const std::string_view text = word();
  // Old Microsoft C libraries print 1.#INF, -1.#IND and 1.#QNAN.
  if (text.find("1.#INF") <= 1) return value * std::numeric_limits<T>::infinity();
  if (text.find("1.#") <= 1) return std::numeric_limits<T>::quiet_NaN();
  if (error == std::errc() && stop < at_ && (*stop == 'D' || *stop == 'd')) {  // Fortran's exponent
    std::string usual(after_plus(start), at_);
    usual[stop - after_plus(start)] = 'e';
    if (*fast_float::from_chars(usual.data(), usual.data() + usual.size(), value).ptr == '\0') return value;
  }
  if (error == std::errc::invalid_argument || (stop != at_ && !(syntax_.hash_comments && *stop == '#')))
    fail_word(start, "is not a number");
  at_ = stop;
  return value;
}
template float Scanner::unusual_real();
template double Scanner::unusual_real();

template <class T>
T Scanner::wide_integer() {
  T value{};
  const auto [stop, error] = std::from_chars(after_plus(at_), end_, value);
  if (error != std::errc()) fail_range(at_, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  at_ = stop;
  end_integer();
  return value;
}
template std::int64_t Scanner::wide_integer();
template std::uint64_t Scanner::wide_integer();

std::size_t Scanner::tidy_triples(char lead, std::span<std::uint32_t> numbers) {
  std::size_t count = 0;
  for (const char* c = at_; c < end_ && *c == lead && count + 3 <= numbers.size(); at_ = c, count += 3) {
    ++c;
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint64_t bytes = digit_values(c + 1);
      const unsigned length = std::countr_zero(non_digits(bytes)) / 8;
      if (*c != ' ' || length == 0) return count;
      numbers[count + k] = join_digits(bytes, length);
      if (numbers[count + k] == 0) return count;
      c += length + 1;
    }
    if (*c == '\r') ++c;
    if (*c++ != '\n') return count;
  }
  return count;
}

std::int64_t Scanner::long_or_signed_integer() {
  std::int64_t value = std::numeric_limits<std::int64_t>::max() * (*at_ == '-' ? -1 : 1);
  const auto [stop, error] = std::from_chars(after_plus(at_), end_, value);
  if (error == std::errc::invalid_argument) fail_word(at_, "is not a whole number");
  at_ = stop;
  return value;
}

void Scanner::end_unusual_integer() {
  // Programs that keep all numbers in one real array print 3.000000.
  if (*at_ == '.') at_ = std::find_if(at_ + 1, end_, [](char c) { return c != '0'; });
  if (!ends_word(at_) && !(syntax_.hash_comments && *at_ == '#')) fail_word(at_, "is not a whole number");
}

void Scanner::fail_word(const char* where, std::string_view complaint) const {
  const char *start = where, *stop = where;
  while (start > file_->bytes().data() && !is_blank(start[-1]) && !is_line_end(start[-1])) --start;
  while (!ends_word(stop)) ++stop;
  const std::string_view text(start, stop);
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
  const char* hint = text.contains(',') ? " (decimals take a point, and blanks separate numbers)"
                     : is_ascii         ? ""
                                        : " (it has a character outside ASCII)";
  file_->fail_on_line(where, quote(text) + " " + std::string(complaint) + hint);
}

void Scanner::fail_missing(std::string_view what) const {
  const char* early = syntax_.ignore_lines ? "the data ends before " : "the line ends before ";
  fail((at_ >= file_->end() ? "unexpected end of file before " : early) + std::string(what));
}

void Scanner::fail_range(const char* where, std::int64_t least, std::uint64_t most) const {
  fail_word(where, "is not a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

}  // namespace weft::io
