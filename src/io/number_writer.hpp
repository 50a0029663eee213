#pragma once

// Runs of numbers, in text or binary, written on all threads. A format says once what a record holds:
//
//   write_records(to, count, [&](auto& out, std::size_t row) { out.put(tag[row], x[row]); });
//
// In binary, each number is stored in the type that it has.

#include "io/bytes.hpp"
#include "io/destination.hpp"
#include "io/print.hpp"

namespace weft::io {

/// Text and binary are told apart when compiling, which keeps that branch out of the loops.
template <bool IsText>
class NumberSink {
 public:
  static constexpr bool is_text = IsText;

  NumberSink(Bytes& bytes, Encoding encoding)
      : bytes_(&bytes),
        at_(bytes.room(step + slack)),
        limit_(at_ + step),
        big_endian_(encoding == Encoding::binary_big_endian) {}
  NumberSink(const NumberSink&) = delete;
  NumberSink& operator=(const NumberSink&) = delete;
  ~NumberSink() { bytes_->filled_to(at_); }

  template <class... T>
  void put(T... numbers) {
    make_room();
    (put_one(numbers), ...);
  }

  /// Puts `value_of(item)` for each item.
  template <class T, class ValueOf = std::identity>
  void put_each(std::span<const T> items, ValueOf value_of = {}) {
    for (; !items.empty(); items = items.subspan(std::min(items.size(), batch))) {
      make_room();
      for (const T item : items.first(std::min(items.size(), batch))) put_one(value_of(item));
    }
  }

  /// A few characters and a space, in text only.
  void word(std::string_view text) {
    if constexpr (is_text) {
      make_room();
      at_ = std::copy(text.begin(), text.end(), at_);
      *at_++ = ' ';
    }
  }

  /// Makes the whole number that was put last read as a real one.
  void add_point()
    requires is_text
  {
    at_ = std::copy_n(".0 ", 3, at_ - 1);
  }

  /// Ends a line of text, which must have something on it.
  void end_line() {
    if constexpr (is_text) at_[-1] = '\n';
  }

 private:
  static constexpr std::size_t step = 16 << 10;
  /// After `make_room`, this many numbers fit.
  static constexpr std::size_t batch = 32, slack = batch * number_room;

  void make_room() {
    if (at_ < limit_) [[likely]]
      return;
    at_ = bytes_->continue_from(at_, step + slack);
    limit_ = at_ + step;
  }

  template <class T>
  void put_one(T number) {
    if constexpr (is_text) {
      at_ = print(at_, number);
      *at_++ = ' ';
    } else {
      copy_number<sizeof(T)>(at_, &number, big_endian_);
      at_ += sizeof(T);
    }
  }

  Bytes* bytes_;
  char* at_;
  char* limit_;
  bool big_endian_;
};

/// Calls `body(out, begin, end)` for ranges of `count` records.
template <bool IsText, class Body>
void write_ranges_as(Destination& to, std::size_t count, const Body& body) {
  to.writer.records(count, [&](Bytes& bytes, std::size_t begin, std::size_t end) __attribute__((flatten)) {
    NumberSink<IsText> out(bytes, to.encoding);
    body(out, begin, end);
  });
}

template <class Body>
void write_ranges(Destination& to, std::size_t count, const Body& body) {
  if (to.encoding == Encoding::ascii)
    write_ranges_as<true>(to, count, body);
  else
    write_ranges_as<false>(to, count, body);
}

template <class Body>
auto line_by_line(const Body& body) {
  return [&body](auto& out, std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      body(out, row);
      out.end_line();
    }
  };
}

/// Calls `body(out, row)` for each record, which in text is a line.
template <class Body>
void write_records(Destination& to, std::size_t count, const Body& body) {
  write_ranges(to, count, line_by_line(body));
}

/// The same, for what is text in every encoding.
template <class Body>
void write_lines(Destination& to, std::size_t count, const Body& body) {
  write_ranges_as<true>(to, count, line_by_line(body));
}

/// `count` numbers, each stored as a big-endian `Stored`.
template <class Stored, class T>
void write_swapped(Writer& writer, const T* numbers, std::size_t count) {
  constexpr std::size_t record = 8;
  writer.records((count + record - 1) / record, [=](Bytes& bytes, std::size_t begin, std::size_t end) {
    char* out = bytes.room((end - begin) * record * sizeof(Stored));
    for (const T *next = numbers + begin * record, *last = numbers + std::min(count, end * record);
         next < last; ++next, out += sizeof(Stored)) {
      const Stored number = *next;  // NOLINT(bugprone-signed-char-misuse)
      copy_number<sizeof(Stored)>(out, &number, true);
    }
    bytes.filled_to(out);
  });
}

/// `count` numbers of one type, in lines of `width`.
void write_values(Destination& to, ScalarType type, const void* values, std::size_t count, std::size_t width);

/// For a few numbers, such as those of a header: `body(out)` ends its own lines.
template <class Body>
void write_few(Destination& to, const Body& body) {
  Bytes bytes;
  const auto fill = [&](auto&& out) { body(out); };
  if (to.encoding == Encoding::ascii)
    fill(NumberSink<true>(bytes, to.encoding));
  else
    fill(NumberSink<false>(bytes, to.encoding));
  to.writer.text(bytes.view());
}

}  // namespace weft::io
