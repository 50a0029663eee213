#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "io/formats.hpp"
#include "io/number_writer.hpp"
#include "io/reshape.hpp"

namespace weft::io {
namespace {

using Text = NumberSink<true>;

void put_row(Text& out, const Attribute* attribute, std::size_t item, std::size_t width) {
  for (std::size_t c = 0; attribute != nullptr && c < width; ++c) {
    if (attribute->type() == ScalarType::float32)
      out.put(static_cast<float>(attribute->get(item, c)));
    else
      out.put(attribute->get(item, c));
  }
}

/// Integers go from 0 to 255 and real numbers from 0 to 1, so a real 1 needs its point.
void put_color(Text& out, const Attribute* color, std::size_t item) {
  for (std::size_t c = 0; color != nullptr && c < std::min<std::size_t>(color->length(item), 4); ++c) {
    const double value = color->get(item, c), scaled = value / full_scale(*color);
    if (color->role != Role::color || full_scale(*color) == 255)
      out.put(value);
    else if (scaled == std::trunc(scaled) && std::abs(scaled) < 1e9)
      out.put(scaled), out.add_point();
    else if (color->type() == ScalarType::float64)
      out.put(scaled);
    else
      out.put(static_cast<float>(scaled));
  }
}

}  // namespace

bool off_holds(CellType type, std::size_t /*corners*/) {
  return is_face(type) || type == CellType::line || type == CellType::point;
}

void write_off(const MeshData& mesh, Destination& to) {
  std::deque<Attribute> moved;
  std::vector<const Attribute*> written;
  const auto on_vertex = [&](Role role) {
    if (const Attribute* own = find(mesh.vertex_attributes, role)) return written.emplace_back(own);
    const Attribute* corners = find(mesh.corner_attributes, role);
    std::optional<Attribute> shared = corners == nullptr ? std::nullopt : on_vertices(*corners, mesh);
    if (shared) written.push_back(corners);
    return shared ? &std::as_const(moved.emplace_back(std::move(*shared))) : nullptr;
  };
  const auto color_among = [&](const std::vector<Attribute>& attributes) {
    return written.emplace_back(to.is_same_format ? find(attributes, "color")
                                                  : find(attributes, Role::color));
  };
  const Attribute *normals = on_vertex(Role::normal), *uvs = on_vertex(Role::uv);
  const Attribute *vertex_colors = color_among(mesh.vertex_attributes),
                  *face_colors = color_among(mesh.cell_attributes);
  const bool is_flat = normals == nullptr && stays_in_two_dimensions(mesh, to);

  to.writer.text(fmt::format("{}{}{}{}\n{}{} {} 0\n", uvs != nullptr ? "ST" : "",
                             vertex_colors != nullptr ? "C" : "", normals != nullptr ? "N" : "",
                             is_flat ? "nOFF\n2" : "OFF", comment_lines(mesh, "#"), mesh.vertex_count(),
                             mesh.cells.size()));
  to.writer.expect(mesh.vertex_count() + mesh.cells.size());
  write_lines(to, mesh.vertex_count(), [&](Text& out, std::size_t vertex) {
    for (std::size_t axis = 0; axis < (is_flat ? 2 : 3); ++axis) out.put(mesh.coordinates[3 * vertex + axis]);
    put_row(out, normals, vertex, 3);
    put_color(out, vertex_colors, vertex);
    put_row(out, uvs, vertex, 2);
  });
  write_lines(to, mesh.cells.size(), [&](Text& out, std::size_t cell) {
    out.put(mesh.cells[cell].size());
    for (const Index vertex : mesh.cells[cell]) out.put(vertex);
    put_color(out, face_colors, cell);
  });

  if (uvs != nullptr && uvs->rows.longest() > 2) to.has_no_place_for("a third texture coordinate");
  to.leave_out_attributes(
      mesh, [&](const Attribute& attribute) { return std::ranges::count(written, &attribute) > 0; });
  to.leave_out_groups(mesh, [](const Group&) { return false; });
  to.leave_out_tables(mesh);
  to.leave_out_links();
}

}  // namespace weft::io
