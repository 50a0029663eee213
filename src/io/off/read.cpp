#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/formats.hpp"
#include "io/in_order.hpp"
#include "io/lines.hpp"
#include "io/number_reader.hpp"
#include "io/reshape.hpp"

namespace weft::io {
namespace {

struct Header {
  bool has_uvs = false, has_colors = false, has_normals = false;
  std::size_t dimension = 3, vertices = 0, faces = 0;
};

/// The keyword is [ST][C][N][4][n]OFF, and may be left out.
Header read_header(NumberReader& reader) {
  Scanner& in = reader.text();
  Header header;
  if (!in.more()) in.fail_missing("the header");
  if (const std::string_view word = in.peek(); !is_digit(word[0]) || word.contains("OFF")) {
    const std::string_view prefix = word.substr(0, word.find_first_of("Oo"));
    if (!same_word(word.substr(prefix.size(), 3), "OFF") ||
        prefix.find_first_not_of("STCN4n") != std::string_view::npos)
      in.fail_word(word, "is not 'OFF', with which such a file starts");
    const auto has = [&](char letter) { return prefix.contains(letter); };
    header = {has('S'), has('C'), has('N')};
    in.move_to(prefix.data() + prefix.size() + 3);
    if (in.peek() == "BINARY") in.fail("this is binary OFF, and Weft reads only the text form");
    if (has('n')) header.dimension = take<Index>(in);
    if (has('4') || header.dimension < 2 || header.dimension > 3)
      in.fail_word(word, "has points that are not in 2 or 3 dimensions");
  }
  header.vertices = take<Index>(in);
  header.faces = take<Index>(in);
  // The count of edges means nothing, and some programs leave it out.
  Scanner line(reader.file(), reader.rest(), {.hash_comments = true});
  if (line.more()) take<std::int64_t>(in);
  reader.require(header.vertices, {header.dimension, 0}, "vertices");
  reader.require(header.faces, {1, 0}, "faces");
  return header;
}

/// Colours are what is left of a line: none, a place in a colour map, or three or four channels.
struct Colors {
  HostVector<double> values;
  Extents rows;
  bool is_real = false;

  void add(const Colors& part, std::size_t parts_left) {
    append(values, part.values, parts_left);
    rows.append(part.rows);
    is_real = is_real || part.is_real;
  }

  void move_to(std::vector<Attribute>& attributes) {
    if (values.empty()) return;
    Attribute color("color", std::move(values), 1, Role::color);
    color.rows = std::move(rows);
    for (std::size_t row = 0; row < color.rows.size(); ++row)
      if (const std::size_t length = color.rows.length(row); length != 0 && length != 3 && length != 4)
        color.role = Role::other;
    std::optional<Attribute> bytes = is_real ? std::nullopt : in_type(color, ScalarType::uint8);
    attributes.push_back(bytes ? std::move(*bytes) : std::move(color));
  }
};

struct Part {
  HostVector<double> coordinates, normals, uvs;
  Colors vertex_colors, face_colors;
  Cells cells;
  std::vector<Note> comments;
};

class RecordReader {
 public:
  /// Without lines there is no telling where a colour would end, so there are none.
  RecordReader(const Scanner& in, const Header& header, bool has_lines, Part& part)
      : in_(in), header_(header), has_lines_(has_lines), part_(part) {
    for (auto* numbers : {&part.coordinates, &part.normals, &part.uvs}) numbers->clear();
    part.vertex_colors = part.face_colors = {};
    part.cells.clear();
    part.comments.clear();
  }

  /// Records are counted through the vertices and then the faces. Returns how far it came.
  [[gnu::flatten]] std::size_t read(std::size_t record) {
    for (; !in_.done(); has_lines_ ? in_.next_line() : void()) {
      if (in_.more()) {
        if (record >= header_.vertices + header_.faces)
          in_.fail("the file goes on after all the faces that the header declares");
        record++ < header_.vertices ? read_vertex() : read_face();
      }
      if (has_lines_ && *in_.position() == '#')
        part_.comments.push_back({Note::Kind::comment, std::string(in_.rest_of_line().substr(1))});
    }
    return record;
  }

 private:
  void read_vertex() {
    for (std::size_t axis = 0; axis < 3; ++axis)
      part_.coordinates.push_back(axis < header_.dimension ? take_coordinate(in_) : 0);
    for (std::size_t axis = 0; header_.has_normals && axis < 3; ++axis)
      part_.normals.push_back(axis < header_.dimension ? take<double>(in_) : 0);
    read_color(part_.vertex_colors, header_.has_uvs ? 2 : 0);
    for (int k = 0; header_.has_uvs && k < 2; ++k) part_.uvs.push_back(take<double>(in_));
  }

  void read_face() {
    const auto length = take<Index>(in_);
    for (Index k = 0; k < length; ++k) {
      const auto vertex = take<Index>(in_);
      if (vertex >= header_.vertices) fail_range();
      part_.cells.corners.push_back(vertex);
    }
    part_.cells.close_cell(length == 1   ? CellType::point
                           : length == 2 ? CellType::line
                                         : specific_type(CellType::polygon, length),
                           length);
    read_color(part_.face_colors, 0);
  }

  void read_color(Colors& colors, std::size_t words_after) {
    colors.rows.add(has_lines_ && in_.more() ? read_channels(colors, words_after) : 0);
  }

  [[gnu::noinline]] std::size_t read_channels(Colors& colors, std::size_t words_after) {
    std::size_t words = 0;
    for (Scanner ahead = in_; ahead.more(); ahead.real()) ++words;
    const std::size_t count = words - std::min(words, words_after);
    if (count == 2 || count > 4)
      in_.fail(fmt::format("{} numbers are left on this line, but a colour has 1, 3 or 4", count));
    for (std::size_t k = 0; k < count; ++k) {
      colors.is_real =
          colors.is_real || !std::ranges::all_of(in_.peek(), [](char c) { return is_digit(c) || c == '#'; });
      colors.values.push_back(take<double>(in_));
    }
    return count;
  }

  [[noreturn, gnu::noinline]] void fail_range() const {
    reject(in_, 0,
           fmt::format("is out of range: the file has {} vertices, numbered from 0", header_.vertices));
  }

  Scanner in_;
  const Header& header_;
  bool has_lines_;
  Part& part_;
};

void require_all(const InputFile& file, const Header& header, std::size_t records) {
  if (records < header.vertices + header.faces)
    file.fail_on_line(file.end(),
                      fmt::format("unexpected end of file after {} of the {} vertices and {} faces", records,
                                  header.vertices, header.faces));
}

Part read_by_lines(const Cpu& cpu, InputFile& file, const Header& header, std::string_view body) {
  constexpr Syntax syntax{.hash_comments = true};
  const std::vector<std::string_view> pieces = split_lines(body);
  const std::vector<std::size_t> first = first_record_of_each(cpu, file, pieces, syntax);
  Part whole;
  whole.coordinates.reserve(3 * header.vertices);
  in_order(
      cpu, pieces.size(), Part(),
      [&](std::size_t piece, Part& part) {
        RecordReader(Scanner(file, pieces[piece], syntax), header, true, part).read(first[piece]);
      },
      [&](std::size_t piece, const Part& part) {
        const std::size_t left = pieces_until(file.end(), pieces[piece]);
        append(whole.coordinates, part.coordinates, left);
        append(whole.normals, part.normals, left);
        append(whole.uvs, part.uvs, left);
        whole.vertex_colors.add(part.vertex_colors, left);
        whole.face_colors.add(part.face_colors, left);
        whole.cells.append(part.cells, left);
        whole.comments.insert(whole.comments.end(), part.comments.begin(), part.comments.end());
        file.passed(pieces[piece].data() + pieces[piece].size());
      });
  require_all(file, header, first.back());
  return whole;
}

/// Lines may break anywhere. Nothing if the numbers, taken as one stream, do not fit the header exactly.
std::optional<Part> read_as_stream(const InputFile& file, const Header& header, const Scanner& body) try {
  Part whole;
  if (header.has_colors) return std::nullopt;
  require_all(file, header, RecordReader(body, header, false, whole).read(0));
  return whole;
} catch (const FileError&) {
  return std::nullopt;
}

}  // namespace

MeshData read_off(const Cpu& cpu, InputFile& file) {
  NumberReader reader(cpu, file, without_padding(file.bytes()), true);
  const Header header = read_header(reader);
  std::optional<Part> whole;
  try {
    whole = read_by_lines(cpu, file, header, reader.rest());
  } catch (const FileError&) {
    whole = read_as_stream(file, header, reader.text());
    if (!whole) throw;
  }
  if (whole->cells.corners.size() > max_count)
    file.fail(fmt::format("more corners than the limit of {}", max_count));

  MeshData mesh;
  mesh.origin.dimension = static_cast<int>(header.dimension);
  mesh.coordinates = std::move(whole->coordinates);
  mesh.cells = std::move(whole->cells);
  if (header.has_normals)
    mesh.vertex_attributes.emplace_back("normal", std::move(whole->normals), 3, Role::normal);
  whole->vertex_colors.move_to(mesh.vertex_attributes);
  if (header.has_uvs) mesh.vertex_attributes.emplace_back("uv", std::move(whole->uvs), 2, Role::uv);
  whole->face_colors.move_to(mesh.cell_attributes);
  mesh.notes = hash_comments_in(file, {start_of(file.bytes()), start_of(reader.rest())});
  mesh.notes.insert(mesh.notes.end(), whole->comments.begin(), whole->comments.end());
  return mesh;
}

}  // namespace weft::io
