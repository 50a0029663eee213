#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/formats.hpp"
#include "io/in_order.hpp"
#include "io/obj/part.hpp"
#include "io/obj/statements.hpp"

namespace weft::io {
namespace {

/// Makes a part's relative indices absolute, and notes in `whole` what must be checked at the end.
void settle(HostVector<Index>& indices, const ObjReach& part, std::size_t defined_before, ObjReach& whole) {
  for (const Index corner : part.relative) indices[corner] += static_cast<Index>(defined_before);
  whole.raise(part.highest, part.highest_at);
  if (whole.lowest_at == nullptr && part.lowest + static_cast<std::int64_t>(defined_before) < 0)
    whole.lowest_at = part.lowest_at;
}

Attribute to_attribute(const char* name, Role role, ObjRows& from) {
  Attribute attribute(name, std::move(from.values), 1, role);
  attribute.rows = std::move(from.rows);
  return attribute;
}

/// Joins the parts of a file, in order.
class Assembler {
 public:
  explicit Assembler(const InputFile& file) : file_(file), statements_(file, mesh_) {}

  void add(ObjPart& part, std::size_t parts_left) {
    const std::size_t vertices = mesh_.vertex_count(), corners = mesh_.cells.corners.size();
    if (vertices + part.coordinates.size() / 3 > max_count || corners + part.cells.corners.size() > max_count)
      file_.fail(fmt::format("more vertices or corners than the limit of {}", max_count));
    for (ObjStatement& statement : part.statements) {
      statement.vertices += vertices;
      statement.uvs += uvs_.rows.size();
      statement.cells += mesh_.cells.size();
      statements_.add(statement);
    }
    add_rows(weights_, part.weights, vertices, parts_left);
    add_rows(colors_, part.colors, vertices, parts_left);
    add_corner_data(uvs_, part.uvs, parts_left);
    add_corner_data(normals_, part.normals, parts_left);
    append(mesh_.coordinates, part.coordinates, parts_left);
    settle(part.cells.corners, part.vertex_reach, vertices, vertex_reach_);
    mesh_.cells.append(part.cells, parts_left);
  }

  MeshData finish() {
    statements_.finish();
    const auto is_statement = [](const Note& note) { return note.kind == Note::Kind::obj_statement; };
    if (mesh_.coordinates.empty() && std::ranges::any_of(mesh_.notes, is_statement))
      file_.fail("no line is a vertex ('v x y z'), so this is not an OBJ mesh");
    check(vertex_reach_, mesh_.vertex_count(), "v");
    finish_vertex_data("weight", Role::weight, weights_);
    finish_vertex_data("color", Role::color, colors_);
    finish_corner_data("uv", Role::uv, uvs_, "vt");
    finish_corner_data("normal", Role::normal, normals_, "vn");
    return std::move(mesh_);
  }

 private:
  static void add_rows(ObjRows& whole, const ObjRows& part, std::size_t first_row, std::size_t parts_left) {
    if (part.values.empty()) return;
    whole.rows.add(first_row - whole.rows.size(), 0);
    whole.rows.append(part.rows, parts_left);
    append(whole.values, part.values, parts_left);
  }

  void add_corner_data(ObjCornerData& whole, ObjCornerData& part, std::size_t parts_left) {
    settle(part.row_of, part.reach, whole.rows.size(), whole.reach);
    add_rows(whole, part, whole.rows.size(), parts_left);
    if (whole.rows.size() > max_count)
      file_.fail(fmt::format("more 'vt' or 'vn' lines than the limit of {}", max_count));
    if (part.row_of.empty()) return;
    whole.row_of.resize(mesh_.cells.corners.size(), no_row);
    append(whole.row_of, part.row_of, parts_left);
  }

  void check(const ObjReach& reach, std::size_t defined, const char* keyword) const {
    const Scanner text(file_, file_.bytes(), obj_syntax);
    if (reach.lowest_at != nullptr)
      text.fail_word(reach.lowest_at, fmt::format("counts back past the first '{}' line", keyword));
    if (std::cmp_less_equal(reach.highest, defined)) return;
    text.fail_word(word_of_highest(reach),
                   fmt::format("is out of range: the file has {} '{}' lines", defined, keyword));
  }

  const char* word_of_highest(const ObjReach& reach) const {
    if (*reach.highest_at != 'f') return reach.highest_at;
    for (Scanner in(file_, {reach.highest_at, file_.end()});; in.next_line())
      for (in.word(); in.more();)
        if (const char* word = in.position(); in.integer_prefix() == reach.highest) return word;
  }

  void finish_vertex_data(const char* name, Role role, ObjRows& data) {
    if (data.values.empty()) return;
    data.rows.add(mesh_.vertex_count() - data.rows.size(), 0);
    mesh_.vertex_attributes.push_back(to_attribute(name, role, data));
  }

  void finish_corner_data(const char* name, Role role, ObjCornerData& data, const char* keyword) {
    // Some programs write v/vt/vn whether or not they wrote such lines. With none, nothing can be misread.
    if (data.values.empty()) return;
    check(data.reach, data.rows.size(), keyword);
    data.row_of.resize(mesh_.cells.corners.size(), no_row);
    Attribute attribute = to_attribute(name, role, data);
    const bool per_vertex =
        attribute.rows.size() == mesh_.vertex_count() && follows_vertices(data.row_of, role);
    if (!per_vertex) attribute.row_of = std::move(data.row_of);
    (per_vertex ? mesh_.vertex_attributes : mesh_.corner_attributes).push_back(std::move(attribute));
  }

  bool follows_vertices(const HostVector<Index>& row_of, Role role) const {
    const Cells& cells = mesh_.cells;
    return std::ranges::all_of(cells.blocks, [&](const CellBlock& block) {
      const std::size_t begin = cells.extents.start(block.first),
                        count = cells.extents.start(block.end()) - begin;
      const std::span rows = std::span(row_of).subspan(begin, count);
      if (obj_can_refer(block.type, role)) return std::equal(rows.begin(), rows.end(), &cells.corners[begin]);
      return std::ranges::all_of(rows, [](Index row) { return row == no_row; });
    });
  }

  const InputFile& file_;
  MeshData mesh_;
  ObjStatements statements_;
  ObjReach vertex_reach_;
  ObjRows weights_, colors_;
  ObjCornerData uvs_, normals_;
};

}  // namespace

MeshData read_obj(const Cpu& cpu, InputFile& file) {
  const std::vector<std::string_view> pieces = split_lines(file.bytes());
  if (pieces.empty()) file.fail("the file holds no text");
  Assembler assembler(file);
  in_order(
      cpu, pieces.size(), ObjPart(),
      [&](std::size_t piece, ObjPart& part) { parse_obj_part(file, pieces[piece], part); },
      [&](std::size_t piece, ObjPart& part) {
        assembler.add(part, pieces_until(file.end(), pieces[piece]));
        file.passed(pieces[piece].data() + pieces[piece].size());
      });
  return assembler.finish();
}

}  // namespace weft::io
