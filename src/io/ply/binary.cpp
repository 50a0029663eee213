#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/ply/body.hpp"
#include "io/ply/format.hpp"

namespace weft::io {
namespace {

using Use = PlyProperty::Use;

/// Consecutive records of one element.
struct Piece {
  std::string_view bytes;
  std::size_t count;
  bool same_sizes;
};

struct Part {
  PlyColumns columns;
  /// For each record, where its next property is. Going property by property keeps the inner loops simple.
  std::vector<const char*> cursors;
};

template <class T>
T load(const char* at, bool big_endian) {
  T value;
  copy_number<sizeof(T)>(&value, at, big_endian);
  return value;
}

class ElementReader {
 public:
  ElementReader(const InputFile& file, const PlyHeader& header, const PlyElement& element)
      : file_(file),
        element_(element),
        vertex_count_(header.vertex_count),
        big_endian_(header.encoding == Encoding::binary_big_endian) {}

  /// Finds the records, and checks that all lie within the file.
  std::vector<Piece> measure(const char* at) const {
    constexpr std::size_t piece_bytes = std::size_t{128} << 10;
    std::vector<Piece> pieces;
    for (std::size_t left = element_.properties.empty() ? 0 : element_.count; left > 0;) {
      const std::size_t size = skip_record(at) - at;
      std::size_t count = std::min(left, piece_bytes / size + 1);
      const bool same_sizes = all_like_first(at, size, count);
      const char* end = same_sizes ? at + size * count : at;
      for (std::size_t record = 0; !same_sizes && record < count; ++record) end = skip_record(end);
      pieces.push_back({{at, end}, count, same_sizes});
      at = end;
      left -= count;
    }
    return pieces;
  }

  void decode(const Piece& piece, Part& part) const {
    part.cursors.resize(piece.count);
    const char* at = piece.bytes.data();
    const std::size_t size = piece.bytes.size() / piece.count;
    for (const char*& cursor : part.cursors) {
      cursor = at;
      at = piece.same_sizes ? at + size : skip_record(at);
    }
    reset_columns(part.columns, element_, piece.count);
    for (const PlyProperty& property : element_.properties)
      visit_type(property.type, [&]<class T>(T) { decode_property<T>(property, piece, part); });
  }

 private:
  const char* skip(const char* at, std::uint64_t count, std::size_t size) const {
    const auto left = static_cast<std::uint64_t>(file_.end() - at);
    if (count > left || count * size > left) fail_end(at);
    return at + count * size;
  }

  [[noreturn, gnu::noinline]] void fail_end(const char* at) const {
    file_.fail_at_byte(at, "unexpected end of file within the " + quote(element_.name) + " records");
  }

  std::uint64_t length_at(const char* at, const PlyProperty& property) const {
    return property.length_type == ScalarType::uint8 ? load<std::uint8_t>(at, false)
                                                     : any_length_at(at, property);
  }

  [[gnu::noinline]] std::uint64_t any_length_at(const char* at, const PlyProperty& property) const {
    return visit_type(property.length_type, [&]<class T>(T) {
      const T length = load<T>(at, big_endian_);
      if (length < T{}) file_.fail_at_byte(at, fmt::format("a list has the length {}", length));
      return static_cast<std::uint64_t>(length);
    });
  }

  const char* skip_property(const char* at, const PlyProperty& property) const {
    if (!property.is_list) return skip(at, 1, size_of(property.type));
    const char* items = skip(at, 1, size_of(property.length_type));
    return skip(items, length_at(at, property), size_of(property.type));
  }

  [[gnu::flatten]] const char* skip_record(const char* at) const {
    for (const PlyProperty& property : element_.properties) at = skip_property(at, property);
    return at;
  }

  /// Whether the file has `count` records whose lists are as long as those of the first, of `size` bytes.
  bool all_like_first(const char* at, std::size_t size, std::size_t count) const {
    bool alike = size * count <= static_cast<std::size_t>(file_.end() - at);
    for (const PlyProperty& property : element_.properties) {
      if (alike && property.is_list)
        visit_type(property.length_type, [&]<class T>(T) {
          for (std::size_t i = 1; alike && i < count; ++i)
            alike = std::memcmp(at, at + i * size, sizeof(T)) == 0;
        });
      at = skip_property(at, property);
    }
    return alike;
  }

  template <class T>
  void decode_property(const PlyProperty& property, const Piece& piece, Part& part) const {
    if (property.use == Use::data) {
      copy<T, T>(property, piece, part, [](T, const char*) {});
    } else if (property.use == Use::coordinate) {
      copy<T, double>(property, piece, part, [&](T value, const char* at) {
        if (!std::isfinite(value))
          file_.fail_at_byte(at, fmt::format("{} is not a finite coordinate", value));
      });
    } else if constexpr (std::is_integral_v<T>) {
      copy<T, Index>(property, piece, part, [&, limit = vertex_count_](T value, const char* at) {
        if (!names_vertex(value, property, limit)) fail_range(at, std::to_string(value));
      });
    }
  }

  [[noreturn]] void fail_range(const char* at, const std::string& number) const {
    file_.fail_at_byte(at, "vertex " + number + " " + out_of_range(vertex_count_));
  }

  template <class From, class To, class Check>
  void copy(const PlyProperty& property, const Piece& piece, Part& part, Check check) const {
    Attribute& column = part.columns[property.column];
    HostVector<To>& values = std::get<HostVector<To>>(column.values);
    const auto take = [&check, big_endian = big_endian_](const char* at) {
      const From value = load<From>(at, big_endian);
      check(value, at);
      return static_cast<To>(value);
    };
    if (!property.is_list) {
      std::size_t place = property.component;
      for (const char*& at : part.cursors) {
        values[std::exchange(place, place + property.width)] = take(at);
        at += sizeof(From);
      }
      return;
    }
    if (piece.same_sizes)
      column.rows.add(piece.count, length_at(part.cursors[0], property));
    else
      for (const char* at : part.cursors) column.rows.add(length_at(at, property));
    values.resize(column.rows.total());
    To* to = values.data();
    const std::size_t length_size = size_of(property.length_type);
    for (std::size_t record = 0; record < piece.count; ++record) {
      const char* at = part.cursors[record] + length_size;
      for (std::size_t left = column.rows.length(record); left > 0; --left, at += sizeof(From))
        *to++ = take(at);
      part.cursors[record] = at;
    }
  }

  const InputFile& file_;
  const PlyElement& element_;
  std::size_t vertex_count_;
  bool big_endian_;
};

}  // namespace

void read_ply_binary(const Cpu& cpu, InputFile& file, PlyHeader& header) {
  const char* at = header.body.data();
  for (PlyElement& element : header.elements) {
    const ElementReader reader(file, header, element);
    const std::vector<Piece> pieces = reader.measure(at);
    if (pieces.empty()) continue;
    at = pieces.back().bytes.data() + pieces.back().bytes.size();
    in_order(
        cpu, pieces.size(), Part{blank_columns(element), {}},
        [&](std::size_t piece, Part& part) { reader.decode(pieces[piece], part); },
        [&](std::size_t piece, const Part& part) {
          const std::string_view bytes = pieces[piece].bytes;
          append_columns(element.columns, part.columns, pieces_until(at, bytes));
          file.passed(bytes.data() + bytes.size());
        });
  }
  const std::string_view rest(at, file.end());
  if (rest.find_first_not_of(std::string_view(" \t\r\n\0\x1A", 6)) != std::string_view::npos)
    file.fail_at_byte(at,
                      fmt::format("{} bytes follow all the records that the header declares", rest.size()));
}

}  // namespace weft::io
