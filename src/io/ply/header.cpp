#include "io/ply/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/ply/format.hpp"
#include "io/scanner.hpp"

namespace weft::io {
namespace {

std::string_view expect_word(Scanner& in, const char* what) {
  const std::string_view word = in.word();
  if (word.empty()) in.fail_missing(what);
  return word;
}

ScalarType parse_type(const Scanner& in, std::string_view word) {
  for (std::size_t i = 0; i < ply_types.size(); ++i)
    if (word == ply_types[i] || word == name_of(static_cast<ScalarType>(i)))
      return static_cast<ScalarType>(i);
  in.fail_word(word, "is not a PLY number type");
}

Encoding read_format(Scanner& in) {
  const std::string_view word = expect_word(in, "the encoding");
  const auto* found = std::ranges::find(ply_encodings, word);
  if (found == ply_encodings.end())
    in.fail_word(word, "is not ascii, binary_little_endian or binary_big_endian");
  if (in.more() && in.real() != 1) in.fail("only version 1.0 of PLY exists");
  return static_cast<Encoding>(found - ply_encodings.begin());
}

PlyElement read_element(Scanner& in) {
  PlyElement element;
  element.declared_at = in.position();
  element.name = expect_word(in, "the element's name");
  if (!in.more()) in.fail_missing("the element's count");
  element.count = in.number<Index>();
  return element;
}

PlyProperty read_property(Scanner& in) {
  PlyProperty property;
  std::string_view type = expect_word(in, "the property's type");
  if (type == "list") {
    property.is_list = true;
    property.length_type = parse_type(in, expect_word(in, "the type of the list's length"));
    if (property.length_type >= ScalarType::float32) in.fail("a list's length must have an integer type");
    type = expect_word(in, "the type of the list's items");
  }
  property.type = parse_type(in, type);
  property.name = expect_word(in, "the property's name");
  return property;
}

void check_counts_fit(const InputFile& file, const PlyHeader& header) {
  const bool ascii = header.encoding == Encoding::ascii;
  std::size_t left = header.body.size() + (ascii ? 1 : 0);  // the last line need not end
  for (const PlyElement& element : header.elements) {
    std::size_t least = 0;
    for (const PlyProperty& p : element.properties)
      least += ascii ? 2 : size_of(p.is_list ? p.length_type : p.type);
    if (least * element.count > left)
      file.fail_on_line(
          element.declared_at,
          fmt::format("unexpected end of file: {} {} records take at least {} bytes, and {} are left",
                      element.count, quote(element.name), least * element.count, left));
    left -= least * element.count;
  }
}

/// Leaves the scanner at the end of the word "end_header".
PlyHeader read_declarations(Scanner& in) {
  PlyHeader header;
  bool has_format = false;
  std::set<std::pair<std::string, std::string>> declared;
  const auto declare = [&](const std::string& property) {
    const std::string& element = header.elements.back().name;
    if (!declared.emplace(element, property).second)
      in.fail(quote(property.empty() ? element : property) + " is declared twice");
    if (declared.size() > most_ply_declarations)
      in.fail(fmt::format("more elements and properties than the limit of {}", most_ply_declarations));
  };
  while (true) {
    if (in.more()) in.fail_word(in.position(), "is one word too many on this line");
    in.next_line();
    if (in.done()) in.fail("unexpected end of file before 'end_header'");
    const std::string_view keyword = in.word();
    if (keyword == "end_header") break;
    if (keyword == "comment" || keyword == "obj_info") {
      const auto kind = keyword == "comment" ? Note::Kind::comment : Note::Kind::object_info;
      header.notes.push_back({kind, ' ' + std::string(in.rest_of_line())});
    } else if (keyword == "format") {
      header.encoding = read_format(in);
      has_format = true;
    } else if (keyword == "element") {
      header.elements.push_back(read_element(in));
      declare("");
    } else if (keyword == "property") {
      if (header.elements.empty()) in.fail("a property comes before any element");
      declare(header.elements.back().properties.emplace_back(read_property(in)).name);
    } else if (!keyword.empty()) {
      in.fail_word(keyword, "does not start a line of a PLY header, which ends at 'end_header'");
    }
  }
  if (!has_format) in.fail("the header has no 'format' line");
  return header;
}

}  // namespace

PlyHeader read_ply_header(const InputFile& file) {
  Scanner in(file, file.bytes());
  while (!in.more() && !in.done()) in.next_line();
  const std::string_view magic = in.word();
  if (magic != "ply" && magic != "PLY") in.fail_word(magic, "stands where a PLY file has the word 'ply'");
  const bool lines_end_in_cr = in.position()[0] == '\r' && in.position()[1] != '\n';
  PlyHeader header = read_declarations(in);

  // Binary data may start with the byte that would make a CR a CRLF.
  if (in.more()) in.fail_word(in.position(), "follows 'end_header' on its line");
  if (!lines_end_in_cr || !in.accept("\r")) in.next_line();
  header.body = {in.position(), file.end()};
  check_counts_fit(file, header);

  for (PlyElement& element : header.elements) assign_columns(file, element);
  const auto vertices = std::ranges::find(header.elements, PlyElement::Holds::vertices, &PlyElement::holds);
  if (vertices == header.elements.end()) file.fail("the header has no element 'vertex'");
  header.vertex_count = vertices->count;
  return header;
}

}  // namespace weft::io
