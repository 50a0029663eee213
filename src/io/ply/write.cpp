#include <fmt/core.h>

#include <algorithm>

#include "io/distinct_names.hpp"
#include "io/formats.hpp"
#include "io/ply/format.hpp"
#include "io/ply/layout.hpp"
#include "io/print.hpp"

namespace weft::io {
namespace {

bool has_byte_lengths(const PlyColumn& column) { return column.rows->longest() <= 255; }

/// A name as one word that differs from those `taken`.
std::string as_word(const std::string& name, DistinctNames& taken, Losses& losses) {
  std::string stem = name;
  std::ranges::replace_if(stem, [](unsigned char c) { return c <= ' '; }, '_');
  std::string word = taken.take(stem);
  if (word != name)
    losses.push_back(fmt::format("PLY names are distinct words, so {} became {}", quote(name), quote(word)));
  return word;
}

std::string header_notes(const MeshData& mesh, const PlyLayout& layout, Destination& to) {
  std::string text;
  for (const Note& note : mesh.notes) {
    if (note.kind > Note::Kind::object_info) continue;
    for (const std::string& line : lines_of(note.text))
      text += fmt::format("{}{}{}\n", note.kind == Note::Kind::comment ? "comment" : "obj_info",
                          line.starts_with(' ') ? "" : " ", to.is_same_format ? line : percent_escape(line));
  }
  for (const Link& link : to.links)
    text += fmt::format("comment {} {}\n", ply_link_words.at(static_cast<std::size_t>(link.kind)),
                        one_line(link.name));
  for (const std::string& comment : layout.comments) text += "comment " + one_line(comment) + '\n';
  return text;
}

std::string header(const MeshData& mesh, const PlyLayout& layout, Destination& to) {
  std::string text =
      fmt::format("ply\nformat {} 1.0\n{}", ply_encodings.at(static_cast<std::size_t>(to.encoding)),
                  header_notes(mesh, layout, to));
  std::size_t declarations = layout.elements.size();
  for (const PlyRecords& records : layout.elements)
    for (const PlyColumn& column : records.columns) declarations += column.names.size();
  if (declarations > most_ply_declarations)
    throw ArgumentError(
        fmt::format("the PLY header would have {} elements and properties, past the limit of {}: write .vtu",
                    declarations, most_ply_declarations));
  DistinctNames elements;
  for (const PlyRecords& records : layout.elements) {
    text += fmt::format("element {} {}\n", as_word(records.name, elements, to.losses), records.count);
    DistinctNames properties;
    for (const PlyColumn& column : records.columns) {
      const char* list = !column.is_list ? "" : has_byte_lengths(column) ? "list uchar " : "list int ";
      for (const std::string& name : column.names)
        text +=
            fmt::format("property {}{} {}\n", list, ply_types.at(static_cast<std::size_t>(column.declared)),
                        as_word(name, properties, to.losses));
    }
  }
  return text + "end_header\n";
}

void encode_ascii(Bytes& bytes, const PlyRecords& records, std::size_t begin, std::size_t end) {
  for (std::size_t row = begin; row < end; ++row) {
    char* out = nullptr;
    for (const PlyColumn& column : records.columns) {
      const std::size_t length = column.rows->length(row);
      out = bytes.room((length + 1) * number_room);
      const auto put = [&out](auto number) {
        out = print(out, number);
        *out++ = ' ';
      };
      if (column.is_list) put(length);
      visit_type(column.type, [&]<class T>(T) {
        std::for_each_n(static_cast<const T*>(column.values) + column.rows->start(row), length, put);
      });
      bytes.filled_to(out);
    }
    out[-1] = '\n';
  }
}

/// Puts one column into each record, at the record's cursor.
template <std::size_t Size>
void scatter(const PlyColumn& column, std::size_t begin, std::vector<char*>& cursors, bool big_endian) {
  const bool byte_lengths = column.is_list && has_byte_lengths(column),
             int_lengths = column.is_list && !byte_lengths;
  const char* from = static_cast<const char*>(column.values) + column.rows->start(begin) * Size;
  const std::uint64_t* offsets = column.rows->uniform() ? nullptr : &column.rows->offsets()[begin];
  auto length = static_cast<std::uint32_t>(column.rows->longest());
  for (char*& cursor : cursors) {
    if (offsets != nullptr) length = offsets[1] - offsets[0], ++offsets;
    char* to = cursor;
    if (byte_lengths) *to++ = static_cast<char>(length);
    if (int_lengths) copy_number<4>(std::exchange(to, to + 4), &length, big_endian);
    for (std::uint32_t i = 0; i < length; ++i, to += Size, from += Size)
      copy_number<Size>(to, from, big_endian);
    cursor = to;
  }
}

void encode_binary(Bytes& bytes, const PlyRecords& records, std::size_t begin, std::size_t end,
                   bool big_endian) {
  std::size_t fixed_size = 0;
  std::vector<const PlyColumn*> ragged;
  for (const PlyColumn& column : records.columns) {
    if (column.is_list) fixed_size += has_byte_lengths(column) ? 1 : 4;
    if (column.rows->uniform())
      fixed_size += column.rows->longest() * size_of(column.type);
    else
      ragged.push_back(&column);
  }
  const auto offset_of = [&](std::size_t row) {
    std::size_t offset = (row - begin) * fixed_size;
    for (const PlyColumn* column : ragged)
      offset += (column->rows->start(row) - column->rows->start(begin)) * size_of(column->type);
    return offset;
  };
  char* out = bytes.room(offset_of(end));
  std::vector<char*> cursors(end - begin);
  for (std::size_t row = begin; row < end; ++row) cursors[row - begin] = out + offset_of(row);
  for (const PlyColumn& column : records.columns)
    visit_type(column.type, [&]<class T>(T) { scatter<sizeof(T)>(column, begin, cursors, big_endian); });
  bytes.filled_to(out + offset_of(end));
}

}  // namespace

bool ply_holds(CellType type, std::size_t /*corners*/) {
  return is_face(type) || is_point(type) || type == CellType::line || type == CellType::triangle_strip;
}

void write_ply(const MeshData& mesh, Destination& to) {
  const PlyLayout layout = lay_out_ply(mesh, to);
  to.writer.text(header(mesh, layout, to));
  const auto has_content = [](const PlyRecords& records) {
    return std::ranges::any_of(records.columns,
                               [](const PlyColumn& column) { return !column.names.empty(); });
  };
  for (const PlyRecords& records : layout.elements)
    to.writer.expect(has_content(records) ? records.count : 0);
  for (const PlyRecords& records : layout.elements) {
    if (!has_content(records)) continue;
    to.writer.records(records.count, [&](Bytes& bytes, std::size_t begin, std::size_t end) {
      if (to.encoding == Encoding::ascii)
        encode_ascii(bytes, records, begin, end);
      else
        encode_binary(bytes, records, begin, end, to.encoding == Encoding::binary_big_endian);
    });
  }
}

}  // namespace weft::io
