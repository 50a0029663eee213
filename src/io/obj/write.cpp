#include <algorithm>

#include "io/formats.hpp"
#include "io/obj/format.hpp"
#include "io/obj/inserts.hpp"
#include "io/print.hpp"

namespace weft::io {
namespace {

/// Writes `count` lines through `encode`, with the inserts between them.
void write_section(Writer& writer, std::size_t count, const std::vector<ObjInsert>& inserts,
                   const Writer::Encode& encode) {
  const auto first_at = [&](std::size_t position) {
    return std::ranges::lower_bound(inserts, position, {}, &ObjInsert::position);
  };
  writer.records(count, [&](Bytes& out, std::size_t begin, std::size_t end) {
    for (auto insert = first_at(begin), last = first_at(end); insert != last; ++insert) {
      encode(out, begin, insert->position);
      out.add(insert->line);
      begin = insert->position;
    }
    encode(out, begin, end);
  });
  std::string tail;
  for (auto insert = first_at(count); insert != inserts.end(); ++insert) tail += insert->line;
  writer.text(tail);
}

template <class T>
[[gnu::flatten]] char* print_each(char* out, const T* numbers, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    *out++ = ' ';
    out = print(out, numbers[i]);
  }
  return out;
}

/// The numbers that follow x, y and z.
class VertexExtras {
 public:
  explicit VertexExtras(const MeshData& mesh)
      : color_(find(mesh.vertex_attributes, Role::color)),
        weight_(find(mesh.vertex_attributes, Role::weight)) {
    if (color_ == nullptr) return;
    // Many readers refuse an alpha, so one that says nothing is not brought in from another format.
    bool needs_alpha = mesh.origin.format == Format::obj;
    bool clash = false;
    for (std::size_t v = 0; v < mesh.vertex_count(); ++v) {
      needs_alpha = needs_alpha || color_->get(v, 3, full_scale(*color_)) != full_scale(*color_);
      clash = clash || (weight_ != nullptr && weight_->length(v) > 0 && color_->length(v) > 0);
    }
    channels_ = needs_alpha ? 4 : 3;
    if (clash) weight_ = nullptr;
  }

  bool any() const { return color_ != nullptr || weight_ != nullptr; }
  bool holds(const Attribute& attribute) const { return &attribute == color_ || &attribute == weight_; }

  char* print_for(char* out, std::size_t vertex) const {
    if (weight_ != nullptr) out = print_row(out, *weight_, vertex, 1, 1);
    return color_ == nullptr ? out : print_row(out, *color_, vertex, channels_, full_scale(*color_));
  }

 private:
  static char* print_row(char* out, const Attribute& from, std::size_t vertex, std::size_t most,
                         double unit) {
    for (std::size_t c = 0; c < std::min(most, from.length(vertex)); ++c) {
      const double value = from.get(vertex, c) / unit;
      *out++ = ' ';
      out = from.type() == ScalarType::float64 ? print(out, value) : print(out, static_cast<float>(value));
    }
    return out;
  }

  const Attribute* color_;
  const Attribute* weight_;
  std::size_t channels_ = 0;
};

/// The attribute behind the `vt` or `vn` lines, and how a corner finds its line.
class CornerSource {
 public:
  CornerSource() = default;
  CornerSource(const MeshData& mesh, Role role) {
    for (const auto* attributes : {&mesh.corner_attributes, &mesh.vertex_attributes, &mesh.cell_attributes}) {
      attribute_ = find(*attributes, role);
      if (attribute_ == nullptr) continue;
      by_vertex_ = attributes == &mesh.vertex_attributes;
      by_cell_ = attributes == &mesh.cell_attributes;
      row_of_ = attribute_->row_of.empty() ? nullptr : attribute_->row_of.data();
      break;
    }
  }

  const Attribute* attribute() const { return attribute_; }
  std::size_t line_count() const { return attribute_ == nullptr ? 0 : attribute_->rows.size(); }
  /// What a corner has of its own is kept even on a cell that should not have it.
  bool reaches(CellType type, Role role) const {
    return !(by_vertex_ || by_cell_) || obj_can_refer(type, role);
  }

  bool is_absent() const { return attribute_ == nullptr; }
  bool follows_vertices() const { return by_vertex_ && row_of_ == nullptr; }

  Index line(Index vertex, std::size_t cell, std::size_t corner) const {
    if (attribute_ == nullptr) return no_row;
    const std::size_t item = by_vertex_ ? vertex : by_cell_ ? cell : corner;
    return row_of_ == nullptr ? static_cast<Index>(item) : row_of_[item];
  }

 private:
  const Attribute* attribute_ = nullptr;
  const Index* row_of_ = nullptr;
  bool by_vertex_ = false;
  bool by_cell_ = false;
};

void encode_vertices(Bytes& bytes, const double* coordinates, const VertexExtras& extras, std::size_t begin,
                     std::size_t end) {
  const bool has_extras = extras.any();
  for (std::size_t vertex = begin; vertex < end; ++vertex) {
    char* out = bytes.room(9 * number_room);
    *out++ = 'v';
    out = print_each(out, coordinates + 3 * vertex, 3);
    if (has_extras) out = extras.print_for(out, vertex);
    *out++ = '\n';
    bytes.filled_to(out);
  }
}

/// `vt` or `vn` lines, filled up with zeros to `least` numbers.
void write_rows(Writer& writer, const CornerSource& source, char letter, std::size_t least) {
  writer.records(source.line_count(), [&](Bytes& bytes, std::size_t begin, std::size_t end) {
    const Extents& rows = source.attribute()->rows;
    const auto encode = [&](const auto& numbers) {
      for (std::size_t row = begin; row < end; ++row) {
        const std::size_t length = rows.length(row);
        char* out = bytes.room((length + 2) * number_room);
        *out++ = 'v';
        *out++ = letter;
        out = print_each(out, numbers.data() + rows.start(row), length);
        for (std::size_t i = length; i < least; ++i) out = std::copy_n(" 0", 2, out);
        *out++ = '\n';
        bytes.filled_to(out);
      }
    };
    std::visit(encode, source.attribute()->values);
  });
}

/// `put_rest(out, vertex, cell, corner)` adds what follows a corner's vertex number.
template <class PutRest>
[[gnu::flatten]] void encode_lines(Bytes& bytes, const Cells& cells, char keyword, std::size_t begin,
                                   std::size_t end, PutRest put_rest) {
  constexpr std::size_t longest_corner = 3 * 11;
  std::size_t corner = cells.extents.start(begin);
  char* out =
      bytes.room(2 * (end - begin) + (cells.extents.start(end) - corner) * longest_corner + number_room);
  const Index* vertices = cells.corners.data();
  for (std::size_t cell = begin; cell < end; ++cell) {
    const std::size_t stop = cells.extents.start(cell + 1);
    *out++ = keyword;
    for (; corner < stop; ++corner) {
      const Index vertex = vertices[corner];
      *out++ = ' ';
      out = put_rest(print(out, vertex + 1), vertex, cell, corner);
    }
    *out++ = '\n';
  }
  bytes.filled_to(out);
}

/// Cells of one type.
void encode_cells(Bytes& bytes, const Cells& cells, CellType type, CornerSource uvs, CornerSource normals,
                  std::size_t begin, std::size_t end) {
  if (!uvs.reaches(type, Role::uv)) uvs = {};
  if (!normals.reaches(type, Role::normal)) normals = {};
  const auto put_references = [](char* out, Index uv, Index normal) {
    if (uv != no_row || normal != no_row) *out++ = '/';
    if (uv != no_row) out = print(out, uv + 1);
    if (normal == no_row) return out;
    *out++ = '/';
    return print(out, normal + 1);
  };
  const auto encode = [&](auto put_rest) {
    encode_lines(bytes, cells, is_face(type) ? 'f' : is_line(type) ? 'l' : 'p', begin, end, put_rest);
  };
  // The first two are cases of the third, and about twice as fast.
  if (uvs.is_absent() && normals.is_absent())
    encode([](char* out, auto...) { return out; });
  else if (uvs.is_absent() && normals.follows_vertices())
    encode([](char* out, Index vertex, auto...) { return print(std::copy_n("//", 2, out), vertex + 1); });
  else
    encode([=](char* out, auto... place) {
      return put_references(out, uvs.line(place...), normals.line(place...));
    });
}

}  // namespace

bool obj_holds(CellType type, std::size_t corners) {
  return is_face(type) ? corners >= 3 : (is_line(type) || is_point(type)) && corners > 0;
}

void write_obj(const MeshData& mesh, Destination& to) {
  const VertexExtras extras(mesh);
  const CornerSource uvs(mesh, Role::uv), normals(mesh, Role::normal);
  const ObjInserts inserts = obj_inserts(mesh, to);
  const auto is_written = [&](const Attribute& attribute) {
    return extras.holds(attribute) || &attribute == uvs.attribute() || &attribute == normals.attribute();
  };
  to.leave_out_attributes(mesh, is_written);
  to.leave_out_tables(mesh);

  to.writer.expect(mesh.vertex_count() + uvs.line_count() + normals.line_count() + mesh.cells.size());
  write_section(to.writer, mesh.vertex_count(), inserts.among_vertices,
                [&](Bytes& out, std::size_t begin, std::size_t end) {
                  encode_vertices(out, mesh.coordinates.data(), extras, begin, end);
                });
  write_rows(to.writer, uvs, 't', 1);
  write_rows(to.writer, normals, 'n', 3);
  write_section(to.writer, mesh.cells.size(), inserts.among_cells,
                [&](Bytes& out, std::size_t begin, std::size_t end) {
                  for (const CellBlock& block : mesh.cells.blocks_from(begin)) {
                    if (block.first >= end) break;
                    encode_cells(out, mesh.cells, block.type, uvs, normals, std::max(begin, block.first),
                                 std::min(end, block.end()));
                  }
                });
}

}  // namespace weft::io
