#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/formats.hpp"
#include "io/in_order.hpp"
#include "io/number_reader.hpp"
#include "io/stl/format.hpp"
#include "io/stl/welder.hpp"

namespace weft::io {
namespace {

std::uint64_t declared_facets(std::string_view bytes) {
  return load_number<std::uint32_t>(&bytes[stl_title_bytes]);
}

/// Many binary files start with "solid" too. Text has no control characters, and a count of facets has.
bool is_binary(std::string_view bytes) {
  if (bytes.size() < stl_header_bytes) return bytes.contains('\0') && !bytes.starts_with("\xFF\xFE");
  if (bytes.size() == stl_header_bytes + stl_facet_bytes * declared_facets(bytes)) return true;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return false;
  return std::ranges::any_of(without_padding(bytes).substr(
                                 stl_title_bytes * (without_padding(bytes).size() > stl_title_bytes), 512),
                             [](unsigned char c) { return c < '\t'; }) ||
         bytes[stl_header_bytes - 1] == '\0';
}

std::size_t facet_count(const InputFile& file) {
  const std::string_view bytes = file.bytes();
  if (bytes.size() < stl_header_bytes)
    file.fail_at_byte(file.end(), "unexpected end of file in the header of a binary file");
  const std::uint64_t declared = declared_facets(bytes),
                      present = (bytes.size() - stl_header_bytes) / stl_facet_bytes;
  const char* where = &bytes[stl_title_bytes];
  if (declared > present)
    file.fail_at_byte(
        where, fmt::format("unexpected end of file: the header declares {} facets, and there is room for {}",
                           declared, present));
  const std::string_view surplus = bytes.substr(stl_header_bytes + stl_facet_bytes * declared);
  if (declared == present || without_padding(surplus).empty()) return declared;
  // A program that writes to a pipe cannot go back to fill in the count.
  if (declared == 0 && surplus.size() % stl_facet_bytes == 0) return present;
  file.fail_at_byte(
      where, fmt::format("the header declares {} facets, but the file goes on, with room for {}", declared,
                         present));
}

MeshData read_binary(const Cpu& cpu, InputFile& file) {
  constexpr std::size_t grain = 2048;
  const std::size_t count = facet_count(file);
  if (count > max_count / 3) file.fail(fmt::format("more corners than the limit of {}", max_count));
  MeshData mesh;
  mesh.origin.encoding = Encoding::binary;
  mesh.origin.coordinate_type = ScalarType::float32;
  mesh.origin.title = without_padding(file.bytes().substr(0, stl_title_bytes));
  HostVector<float> normals(3 * count);
  HostVector<std::uint16_t> attributes(count);
  HostVector<Index> corners;
  corners.reserve(3 * count);
  Welder welder(mesh.coordinates, count / 2 + 3 * std::min(count, grain));
  const auto start_of = [&](std::size_t piece) {
    return file.bytes().data() + stl_header_bytes + stl_facet_bytes * grain * piece;
  };
  in_order(
      cpu, (count + grain - 1) / grain, Welder::Batch(),
      [&](std::size_t piece, Welder::Batch& batch) {
        const std::size_t first = piece * grain, facets = std::min(grain, count - first);
        batch.coordinates.resize(9 * facets);
        BinaryCursor in{&file, start_of(piece), false};
        for (std::size_t i = 0; i < facets; ++i) {
          for (std::size_t k = 0; k < 3; ++k) normals[3 * (first + i) + k] = take<float>(in);
          for (std::size_t k = 0; k < 9; ++k) batch.coordinates[9 * i + k] = take_coordinate<float>(in);
          attributes[first + i] = take<std::uint16_t>(in);
        }
        batch.hash();
      },
      [&](std::size_t piece, const Welder::Batch& batch) {
        welder.weld(batch, corners);
        file.passed(start_of(piece));
      });
  mesh.cells = Cells(CellType::triangle, std::move(corners));
  mesh.cell_attributes.emplace_back("normal", std::move(normals), 3, Role::normal);
  if (std::ranges::any_of(attributes, std::identity()))
    mesh.cell_attributes.emplace_back(stl_attribute_name, std::move(attributes));
  return mesh;
}

/// What one piece of text holds. A facet may start in one piece and end in the next.
struct TextPart : Welder::Batch {
  struct Event {
    enum Kind { facet, end_of_facet, solid } kind;
    std::size_t corners_before;
    std::string_view text;
  };

  HostVector<double> normals;
  std::vector<Event> events;
};

/// Where there are no line ends, a name goes on to the next keyword.
[[gnu::noinline]] std::string_view words_of_name(Scanner& in) {
  const char* start = in.position();
  const auto is_next = [&](std::string_view word) { return same_word(in.peek(), word); };
  while (!is_next("") && !is_next("facet") && !is_next("solid") && !is_next("endsolid")) in.word();
  return trim({start, in.position()});
}

[[gnu::flatten]] void parse_part(Scanner in, bool is_one_line, TextPart& part) {
  part.coordinates.clear();
  part.normals.clear();
  part.events.clear();
  const auto note = [&](TextPart::Event::Kind kind, std::string_view text) {
    part.events.push_back({kind, part.coordinates.size() / 3, text});
  };
  while (in.more()) {
    const std::string_view word = in.letters();
    if (same_word(word, "vertex")) {
      for (int axis = 0; axis < 3; ++axis) part.coordinates.push_back(take_coordinate(in));
    } else if (same_word(word, "facet")) {
      note(TextPart::Event::facet, word);
      Scanner ahead = in;
      const bool has_normal = ahead.more() && same_word(ahead.letters(), "normal");
      if (has_normal) in = ahead;
      for (int axis = 0; axis < 3; ++axis) part.normals.push_back(has_normal ? take<double>(in) : 0);
    } else if (same_word(word, "endfacet")) {
      note(TextPart::Event::end_of_facet, word);
    } else if (same_word(word, "solid") || same_word(word, "endsolid")) {
      const std::string_view name = is_one_line ? words_of_name(in) : in.rest_of_line();
      note(TextPart::Event::solid, word.size() == 5 ? name : word.substr(0, 0));
    } else if (!same_word(word, "outer") && !same_word(word, "loop") && !same_word(word, "endloop")) {
      if (in.position() >= in.file().end()) in.fail_missing("the last facet is complete");
      in.fail_word(start_of(word), "is not a word of an STL file");
    }
  }
  part.hash();
}

class TextAssembler {
 public:
  explicit TextAssembler(const InputFile& file)
      : file_(file), welder_(mesh_.coordinates, file.bytes().size() / 400) {}

  void add(const TextPart& part, std::size_t parts_left) {
    Cells& cells = mesh_.cells;
    const std::size_t before = cells.corners.size();
    if (before + part.hashes.size() > max_count)
      file_.fail(fmt::format("more corners than the limit of {}", max_count));
    for (const auto& [kind, corners, text] : part.events) {
      const std::size_t pending = before + corners - cells.extents.total();
      if (is_in_facet_ != (kind == TextPart::Event::end_of_facet) || (!is_in_facet_ && pending > 0))
        file_.fail_on_line(start_of(text),
                           "'facet', its vertices and 'endfacet' are out of order before this");
      is_in_facet_ = kind == TextPart::Event::facet;
      if (kind == TextPart::Event::solid) open_solid(text);
      if (kind != TextPart::Event::end_of_facet) continue;
      if (pending < 3)
        file_.fail_on_line(start_of(text), fmt::format("this facet has {} vertices, and needs 3", pending));
      if (solid_ != no_row) mesh_.groups[solid_].add(cells.size());
      cells.close_cell(specific_type(CellType::polygon, pending), pending);
    }
    detail::make_room(cells.corners, part.hashes.size(), parts_left);
    welder_.weld(part, cells.corners);
    append(normals_, part.normals, parts_left);
  }

  MeshData finish() {
    if (is_in_facet_ || mesh_.cells.corners.size() > mesh_.cells.extents.total())
      file_.fail_on_line(file_.end(), "unexpected end of file before 'endfacet'");
    mesh_.cell_attributes.emplace_back("normal", std::move(normals_), 3, Role::normal);
    return std::move(mesh_);
  }

 private:
  void open_solid(std::string_view name) {
    solid_ = name.empty() ? no_row : solids_.try_emplace(name, mesh_.groups.size()).first->second;
    if (solid_ == mesh_.groups.size()) mesh_.groups.push_back({GroupKind::object, std::string(name), {}});
  }

  const InputFile& file_;
  MeshData mesh_;
  Welder welder_;
  HostVector<double> normals_;
  std::map<std::string_view, Index> solids_;
  Index solid_ = no_row;
  bool is_in_facet_ = false;
};

}  // namespace

MeshData read_stl(const Cpu& cpu, InputFile& file) {
  if (is_binary(file.bytes())) return read_binary(cpu, file);
  file.start_as_text();
  const std::vector<std::string_view> pieces = split_lines(file.bytes());
  if (pieces.empty()) file.fail("the file holds no text");
  const bool is_one_line =
      pieces.size() == 1 && pieces[0].find_first_of("\r\n") >= pieces[0].find_last_not_of(" \t\r\n");
  TextAssembler assembler(file);
  in_order(
      cpu, pieces.size(), TextPart(),
      [&](std::size_t piece, TextPart& part) {
        parse_part(Scanner(file, pieces[piece], {.ignore_lines = true}), is_one_line, part);
      },
      [&](std::size_t piece, const TextPart& part) {
        assembler.add(part, pieces_until(file.end(), pieces[piece]));
        file.passed(pieces[piece].data() + pieces[piece].size());
      });
  return assembler.finish();
}

}  // namespace weft::io
