#pragma once

// Runs of numbers, in text or binary, read on all threads. A format says once what a record holds:
//
//   reader.records(count, {4, 28}, [&](auto& in, std::size_t row) { tag[row] = take<int>(in); ... });
//
// In binary, the type given to `take` is the one that is stored.

#include <functional>
#include <string>
#include <weft/mesh/mesh_data.hpp>

#include "io/bytes.hpp"
#include "io/scanner.hpp"

namespace weft::io {

struct RecordSize {
  std::size_t numbers;
  std::size_t bytes;
};

template <class T>
T take(Scanner& in) {
  if (!in.more()) [[unlikely]]
    in.fail_missing("all the numbers that were declared");
  return in.number<T>();
}

/// Fails with the number that was taken last.
template <class T>
[[noreturn]] void reject(const Scanner& in, T /*number*/, std::string_view complaint) {
  in.fail_word(in.position() - 1, complaint);
}

/// A place in binary data that is known to be long enough.
struct BinaryCursor {
  const InputFile* file;
  const char* at;
  bool big_endian;
};

template <class T>
T take(BinaryCursor& in) {
  in.at += sizeof(T);
  return load_number<T>(in.at - sizeof(T), in.big_endian);
}

template <class T>
[[noreturn]] void reject(BinaryCursor in, T number, std::string_view complaint) {
  in.file->fail_at_byte(in.at - sizeof(T), std::to_string(number) + " " + std::string(complaint));
}

/// Text keeps all its digits, whatever type the file declares.
template <class Stored = double, class Cursor>
double take_coordinate(Cursor& in) {
  const auto value = take<std::conditional_t<std::is_same_v<Cursor, Scanner>, double, Stored>>(in);
  if (!std::isfinite(static_cast<double>(value))) [[unlikely]]
    reject(in, value, "is not a finite coordinate");
  return static_cast<double>(value);
}

class NumberReader {
 public:
  NumberReader(const Cpu& cpu, InputFile& file, std::string_view text, bool hash_comments = false);

  const Cpu& cpu() const { return cpu_; }
  InputFile& file() const { return *file_; }
  /// For keywords, and numbers that are text in every encoding. To it a line end is a blank.
  Scanner& text() { return text_; }
  std::string_view rest() const { return {text_.position(), end_}; }

  Encoding encoding() const { return encoding_; }
  bool is_text() const { return encoding_ == Encoding::ascii; }
  void set_encoding(Encoding encoding) { encoding_ = encoding; }

  /// Fails unless the rest of the file could hold these records. Call it before reserving memory.
  void require(std::uint64_t count, RecordSize size, std::string_view what) const;

  template <class Body>
  void records(std::size_t count, RecordSize size, const Body& body) {
    require(count, size, "records");
    const auto run = [&body](auto& cursor, std::size_t begin, std::size_t end) __attribute__((flatten)) {
      auto in = cursor;  // a copy can live in registers
      for (std::size_t row = begin; row < end; ++row) body(in, row);
      cursor = in;
    };
    if (is_text())
      text_records(count, size.numbers, run);
    else
      binary_records(count, size.bytes, run);
  }

  /// One number that is stored as `T`.
  template <class T>
  T one() {
    if (is_text()) return take<T>(text_);
    require(1, {1, sizeof(T)}, "number");
    text_.move_to(text_.position() + sizeof(T));
    return load_number<T>(text_.position() - sizeof(T), encoding_ == Encoding::binary_big_endian);
  }

  /// `count` numbers of one type.
  Values array(ScalarType type, std::uint64_t count);
  /// How many words of text there are before `stop`.
  std::size_t words_before(const char* stop) const;

  /// These name the line in text, and the byte in binary.
  [[noreturn]] void fail(const std::string& cause) const;
  /// Fails with number `position` of an array, of `bytes` each, that starts at `start`.
  [[noreturn]] void fail_in_array(const char* start, std::size_t position, std::size_t bytes,
                                  const std::string& cause) const;

 private:
  template <class Cursor>
  using Run = std::function<void(Cursor& in, std::size_t begin, std::size_t end)>;

  void text_records(std::size_t count, std::size_t numbers, const Run<Scanner>& run);
  void binary_records(std::size_t count, std::size_t bytes, const Run<BinaryCursor>& run);
  /// Where each piece of this text starts, and how many words come before it. The last entry is the end.
  std::vector<std::pair<const char*, std::size_t>> index_words(const char* stop) const;

  Cpu cpu_;
  InputFile* file_;
  const char* end_;
  Syntax syntax_;
  Scanner text_;
  Encoding encoding_ = Encoding::ascii;
};

}  // namespace weft::io
