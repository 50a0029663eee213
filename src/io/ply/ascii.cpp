#include <fmt/core.h>

#include <algorithm>

#include "io/lines.hpp"
#include "io/ply/body.hpp"

namespace weft::io {
namespace {

using Use = PlyProperty::Use;

class RecordReader {
 public:
  RecordReader(Scanner& in, const PlyElement& element, std::size_t vertex_count)
      : in_(in), element_(element), vertex_count_(vertex_count) {}

  [[gnu::flatten]] void read(PlyColumns& columns, std::size_t row) {
    for (const PlyProperty& property : element_.properties) {
      Attribute& column = columns[property.column];
      if (property.use == Use::data)
        read_data(column, property, row);
      else if (property.use == Use::coordinate)  // every digit is kept, whatever type the header declares
        fill<double>(column, property, row, [&] { return in_.coordinate(); });
      else
        fill<Index>(column, property, row, [&] { return read_vertex(property); });
    }
  }

 private:
  /// Out of line, since flattening it for all ten types is slow to compile.
  [[gnu::noinline]] void read_data(Attribute& column, const PlyProperty& property, std::size_t row) {
    std::visit(
        [&]<class T>(HostVector<T>&) { fill<T>(column, property, row, [&] { return in_.number<T>(); }); },
        column.values);
  }

  template <class T, class Read>
  void fill(Attribute& column, const PlyProperty& property, std::size_t row, Read read_number) {
    HostVector<T>& values = std::get<HostVector<T>>(column.values);
    if (!in_.more()) fail_missing(property);
    const Index length = property.is_list ? in_.number<Index>() : 1;
    for (Index i = 0; i < length; ++i) {
      if (property.is_list && !in_.more()) fail_missing(property);
      const T number = read_number();  // in one place, since each copy of the parser is slow to compile
      if (property.is_list)
        values.push_back(number);
      else
        values[row * property.width + property.component] = number;
    }
    if (property.is_list) column.rows.add(length);
  }

  Index read_vertex(const PlyProperty& property) {
    const char* where = in_.position();
    const std::int64_t number = in_.integer_prefix();
    in_.end_integer();
    if (!names_vertex(number, property, vertex_count_)) fail_range(where);
    return static_cast<Index>(number);
  }

  [[noreturn, gnu::noinline]] void fail_range(const char* where) const {
    in_.fail_word(where, out_of_range(vertex_count_));
  }
  [[noreturn, gnu::noinline]] void fail_missing(const PlyProperty& property) const {
    in_.fail_missing(fmt::format("the {} has all of its {}", quote(element_.name), quote(property.name)));
  }

  Scanner& in_;
  const PlyElement& element_;
  std::size_t vertex_count_;
};

std::size_t line_count(const PlyElement& element) { return element.properties.empty() ? 0 : element.count; }

/// Reads the records from `begin` up to `end`, counted through all elements, each from a line of its own.
void read_lines(Scanner in, const PlyHeader& header, std::size_t begin, std::size_t end,
                std::vector<PlyColumns>& part) {
  std::size_t first = 0;
  for (std::size_t e = 0; e < header.elements.size(); ++e) {
    const PlyElement& element = header.elements[e];
    const std::size_t last = first + line_count(element);
    const std::size_t count = std::clamp(end, first, last) - std::clamp(begin, first, last);
    reset_columns(part[e], element, count);
    RecordReader reader(in, element, header.vertex_count);
    for (std::size_t row = 0; row < count && find_record(in); ++row, in.next_line()) {
      reader.read(part[e], row);
      if (in.more())
        in.fail_word(in.position(), "is more than the header declares for a " + quote(element.name));
    }
    first = last;
  }
  if (find_record(in)) in.fail("the file goes on after all the records that the header declares");
}

void read_by_lines(const Cpu& cpu, InputFile& file, PlyHeader& header,
                   const std::vector<std::string_view>& pieces) {
  const std::vector<std::size_t> first = first_record_of_each(cpu, file, pieces, {});
  std::vector<PlyColumns> blank(header.elements.size());
  std::ranges::transform(header.elements, blank.begin(), blank_columns);
  in_order(
      cpu, pieces.size(), blank,
      [&](std::size_t piece, std::vector<PlyColumns>& part) {
        read_lines(Scanner(file, pieces[piece]), header, first[piece], first[piece + 1], part);
      },
      [&](std::size_t piece, const std::vector<PlyColumns>& part) {
        for (std::size_t e = 0; e < part.size(); ++e)
          append_columns(header.elements[e].columns, part[e], pieces_until(file.end(), pieces[piece]));
        file.passed(pieces[piece].data() + pieces[piece].size());
      });
  for (const PlyElement& element : header.elements)
    if (line_count(element) > 0 && element.columns[0].rows.size() < element.count)
      file.fail_on_line(file.end(),
                        fmt::format("unexpected end of file after {} of {} {} records",
                                    element.columns[0].rows.size(), element.count, quote(element.name)));
}

/// Some programs break lines anywhere. True if the numbers, taken as one stream, fit the header exactly.
bool read_as_stream(const InputFile& file, PlyHeader& header, std::string_view text) try {
  Scanner in(file, text, {.ignore_lines = true});
  for (PlyElement& element : header.elements) {
    reset_columns(element.columns, element, element.count);
    RecordReader reader(in, element, header.vertex_count);
    for (std::size_t row = 0; row < line_count(element); ++row) reader.read(element.columns, row);
  }
  return !in.more();
} catch (const FileError&) {
  return false;
}

}  // namespace

void read_ply_ascii(const Cpu& cpu, InputFile& file, PlyHeader& header) {
  const std::vector<std::string_view> pieces = split_lines(header.body);
  try {
    read_by_lines(cpu, file, header, pieces);
  } catch (const FileError&) {
    if (!read_as_stream(file, header, header.body)) throw;
  }
}

}  // namespace weft::io
