#include "io/obj/part.hpp"

#include <algorithm>
#include <array>

namespace weft::io {
namespace {

/// Unknown statements are kept as they are. One that is mistyped data would shift the numbering, so not that.
bool could_be_keyword(std::string_view word) {
  const auto fits = [](char c) { return is_letter(c) || is_digit(c); };
  if (!is_letter(word[0]) || !std::ranges::all_of(word, fits)) return false;
  std::string stem(word.begin(), std::ranges::find_if(word, is_digit));
  for (char& c : stem) c |= 'a' - 'A';
  return stem != "v" && stem != "vt" && stem != "vn" && stem != "f" && stem != "l" && stem != "p";
}

class Parser {
 public:
  Parser(const InputFile& file, std::string_view text, ObjPart& part)
      : in_(file, text, obj_syntax), part_(part) {}

  void read_lines() {
    for (; !in_.done(); in_.next_line()) {
      if (expects_tidy_triangles()) read_tidy_triangles();
      if (in_.done()) break;
      const char* line = in_.position();
      if (line[0] == 'v' && line[1] == ' ' && in_.accept("v"))
        read_vertex();
      else if (line[0] == 'f' && line[1] == ' ' && in_.accept("f"))
        read_cell(CellType::polygon, 3);
      else
        read_any(in_.word());
      if (*in_.position() == '#') read_comment();
    }
  }

 private:
  std::size_t vertex_count() const { return part_.coordinates.size() / 3; }

  /// Among faces of mixed sizes, trying would cost more than it gains.
  bool expects_tidy_triangles() const {
    const HostVector<CellBlock>& blocks = part_.cells.blocks;
    return !blocks.empty() && blocks.back().type == CellType::triangle && blocks.back().count > 3 &&
           part_.uvs.row_of.empty() && part_.normals.row_of.empty();
  }

  /// Takes all the lines of the form "f 1 2 3" that come next. They are most of most large files.
  void read_tidy_triangles() {
    std::array<Index, 3 * 256> batch;
    while (!in_.done() && *in_.position() == 'f') {
      const char* start = in_.position();
      const std::span ids(batch.data(), in_.tidy_triples('f', batch));
      if (ids.empty()) return;
      Index highest = 0;
      for (Index& id : ids) highest = std::max(highest, id--);
      part_.vertex_reach.raise(highest, start);
      part_.cells.add_many(CellType::triangle, ids);
    }
  }

  void read_any(std::string_view keyword) {
    if (keyword == "vn")
      read_row(part_.normals, 3, "the normal has 3 numbers");
    else if (keyword == "vt")
      read_row(part_.uvs, 1, "the first texture coordinate");
    else if (keyword == "v")
      read_vertex();
    else if (keyword == "f")
      read_cell(CellType::polygon, 3);
    else if (keyword == "l")
      read_cell(CellType::polyline, 1);
    else if (keyword == "p")
      read_cell(CellType::point_set, 1);
    else if (!keyword.empty())
      read_statement(keyword);
  }

  [[gnu::flatten]] void read_vertex() {
    for (int axis = 0; axis < 3; ++axis) {
      if (!in_.more()) in_.fail_missing("the vertex has 3 coordinates");
      part_.coordinates.push_back(in_.coordinate());
    }
    if (in_.more()) read_weight_or_color();
  }

  [[gnu::noinline]] void read_weight_or_color() {
    std::array<double, 4> numbers{};
    std::size_t count = 0;
    for (; in_.more(); ++count) numbers[std::min(count, numbers.size() - 1)] = in_.real();
    if (count == 2 || count > 4)
      in_.fail("a vertex has x y z, and perhaps w, r g b or r g b a, but this one has " +
               std::to_string(count + 3) + " numbers");
    ObjRows& extra = count == 1 ? part_.weights : part_.colors;
    extra.rows.add(vertex_count() - 1 - extra.rows.size(), 0);
    extra.rows.add(count);
    extra.values.insert(extra.values.end(), numbers.begin(), numbers.begin() + count);
  }

  void read_row(ObjRows& to, std::size_t least, const char* what) {
    std::size_t count = 0;
    for (; in_.more(); ++count) {
      if (count == 3) in_.fail_word(in_.position(), "is a fourth number, where there can be 3");
      to.values.push_back(in_.real());
    }
    if (count < least) in_.fail_missing(what);
    to.rows.add(count);
  }

  [[gnu::flatten]] void read_cell(CellType general, std::size_t least) {
    HostVector<Index>& corners = part_.cells.corners;
    std::size_t count = 0;
    for (; in_.more(); ++count) {
      const char* where = in_.position();
      const std::int64_t index = in_.integer_prefix();
      if (index == 0) in_.fail_word(where, "names no vertex: OBJ counts from 1");
      corners.push_back(resolve(index, where, part_.vertex_reach, vertex_count(), corners.size()));
      if (in_.accept("/")) {
        read_reference(part_.uvs);
        if (in_.accept("/")) read_reference(part_.normals);
      }
      in_.end_integer();
    }

    if (count < least) in_.fail_missing(least == 3 ? "the face has 3 corners" : "the first vertex");
    part_.cells.close_cell(specific_type(general, count), count);
  }

  void read_reference(ObjCornerData& data) {
    const char* where = in_.position();
    if (!is_digit(*where) && *where != '-' && *where != '+') return;
    const std::int64_t index = in_.integer_prefix();
    if (index == 0) return;  // how some programs say "none"
    const std::size_t corner = part_.cells.corners.size() - 1;
    while (data.row_of.size() < corner) data.row_of.push_back(no_row);
    data.row_of.push_back(resolve(index, where, data.reach, data.rows.size(), corner));
  }

  /// A negative index counts back from the `defined` lines of its kind that this part has so far.
  static Index resolve(std::int64_t index, const char* where, ObjReach& reach, std::size_t defined,
                       std::size_t corner) {
    if (index > 0) [[likely]] {
      reach.raise(index, where);
      return static_cast<Index>(index - 1);
    }
    index += static_cast<std::int64_t>(defined);
    if (index < reach.lowest) {
      reach.lowest = index;
      reach.lowest_at = where;
    }
    reach.relative.push_back(static_cast<Index>(corner));
    return static_cast<Index>(index);
  }

  /// The text is all of the line, '#' included: 3ds Max names its materials "Material #25".
  void read_statement(std::string_view keyword) {
    if (!could_be_keyword(keyword)) in_.fail_word(keyword, "does not start an OBJ statement");
    std::string text(in_.rest_of_line());
    while (text.ends_with('\\') && in_.position()[-1] == '\\') {
      text.pop_back();
      in_.next_line();
      text = std::string(trim(text)) + ' ' + std::string(in_.rest_of_line());
    }
    keep(keyword, trim(text));
  }

  void read_comment() {
    const std::string_view comment = in_.rest_of_line();
    keep(comment.substr(0, 1), comment.substr(1));
  }

  void keep(std::string_view keyword, std::string_view text) {
    if (text.contains('\0')) in_.fail("the line holds a NUL byte, so this is not text");
    part_.statements.push_back(
        {keyword, std::string(text), vertex_count(), part_.uvs.rows.size(), part_.cells.size()});
  }

  Scanner in_;
  ObjPart& part_;
};

}  // namespace

void ObjRows::clear() {
  values.clear();
  rows.clear();
}

void parse_obj_part(const InputFile& file, std::string_view text, ObjPart& part) {
  part.coordinates.clear();
  part.weights.clear();
  part.colors.clear();
  part.cells.clear();
  part.vertex_reach = {};
  for (ObjCornerData* data : {&part.uvs, &part.normals}) {
    data->clear();
    data->row_of.clear();
    data->reach = {};
  }
  part.statements.clear();
  Parser(file, text, part).read_lines();
}

}  // namespace weft::io
