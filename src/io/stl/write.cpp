#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/formats.hpp"
#include "io/number_writer.hpp"
#include "io/stl/format.hpp"
#include "io/stl/welder.hpp"
#include "mesh/memberships.hpp"

namespace weft::io {
namespace {

/// A facet's normal is the mesh's own, or else is computed.
class Facets {
 public:
  explicit Facets(const MeshData& mesh) : mesh_(mesh), normals_(find(mesh.cell_attributes, Role::normal)) {
    if (normals_ != nullptr && normals_->row_of.empty() && normals_->rows.uniform() &&
        normals_->rows.longest() == 3)
      if (const auto* floats = std::get_if<HostVector<float>>(&normals_->values)) floats_ = floats->data();
  }

  const Attribute* normals() const { return normals_; }
  bool has_double_normals() const { return normals_ != nullptr && normals_->type() == ScalarType::float64; }
  Vec3<double> corner(std::size_t cell, std::size_t k) const {
    return mesh_.points().load(mesh_.cells.corners[3 * cell + k]);
  }

  Vec3<double> normal(std::size_t cell) const {
    if (floats_ != nullptr) return {floats_[3 * cell], floats_[3 * cell + 1], floats_[3 * cell + 2]};
    if (normals_ != nullptr && normals_->length(cell) > 0)
      return {normals_->get(cell, 0), normals_->get(cell, 1), normals_->get(cell, 2)};
    const Vec3<double> area = cross(corner(cell, 1) - corner(cell, 0), corner(cell, 2) - corner(cell, 0));
    const double length = std::hypot(area[0], area[1], area[2]);
    return std::isnormal(length) ? area * (1 / length) : Vec3<double>{};
  }

 private:
  const MeshData& mesh_;
  const Attribute* normals_;
  const float* floats_ = nullptr;
};

/// STL has only positions, so readers number and join vertices afresh.
void report_vertices(const MeshData& mesh, Destination& to) {
  std::vector<bool> is_used(mesh.vertex_count());
  for (const Index vertex : mesh.cells.corners) is_used[vertex] = true;
  Welder::Batch batch;
  HostVector<double> distinct;
  HostVector<Index> welded;
  Welder welder(distinct, mesh.vertex_count());
  for (std::size_t vertex = 0; vertex < mesh.vertex_count();) {
    for (batch.coordinates.clear(); vertex < mesh.vertex_count() && batch.coordinates.size() < 12288;
         ++vertex)
      for (std::size_t axis = 0; is_used[vertex] && axis < 3; ++axis)
        batch.coordinates.push_back(mesh.coordinates[3 * vertex + axis]);
    batch.hash();
    welder.weld(batch, welded);
  }
  if (welded.size() < mesh.vertex_count())
    to.has_no_place_for(
        fmt::format("the {} vertices that no triangle uses", mesh.vertex_count() - welded.size()));
  if (distinct.size() / 3 < welded.size())
    to.losses.push_back(
        fmt::format("STL has no vertex numbers, so {} vertices become one with another at the same position",
                    welded.size() - distinct.size() / 3));
}

void report_rounding(const MeshData& mesh, Destination& to) {
  double worst = 0;
  for (const double x : mesh.coordinates) {
    if (std::abs(x) > std::numeric_limits<float>::max())
      throw ArgumentError("a position is too large for the floats of binary STL: write it as text");
    worst = std::max(worst, std::abs(x - static_cast<float>(x)));
  }
  if (worst > 0)
    to.losses.push_back(
        fmt::format("binary STL has single precision, so positions were rounded, by up to {:.2g}", worst));
}

void write_binary(const MeshData& mesh, const Facets& facets, const Attribute* attributes, Destination& to) {
  if (to.encoding == Encoding::binary_big_endian) throw ArgumentError("binary STL is always little-endian");
  report_rounding(mesh, to);
  to.leave_out_groups(mesh, [](const Group&) { return false; });
  std::string header = to.is_same_format ? mesh.origin.title : "";
  header.resize(stl_title_bytes, '\0');
  to.writer.text(header);
  write_few(to, [&](auto& out) { out.put(static_cast<std::uint32_t>(mesh.cells.size())); });
  write_ranges_as<false>(to, mesh.cells.size(), line_by_line([&](auto& out, std::size_t cell) {
                           for (const double x : facets.normal(cell).values) out.put(static_cast<float>(x));
                           for (std::size_t k = 0; k < 3; ++k)
                             for (const double x : facets.corner(cell, k).values)
                               out.put(static_cast<float>(x));
                           out.put(attributes == nullptr || attributes->length(cell) == 0
                                       ? std::uint16_t{0}
                                       : attributes->numbers<std::uint16_t>(cell)[0]);
                         }));
}

void put_facet(Bytes& bytes, const Facets& facets, std::size_t cell) {
  char* out = bytes.room(16 * number_room);
  const auto put = [&](std::string_view text) { out = std::copy(text.begin(), text.end(), out); };
  put("facet normal");
  for (const double x : facets.normal(cell).values) {
    *out++ = ' ';
    out = facets.has_double_normals() ? print(out, x) : print(out, static_cast<float>(x));
  }
  put("\n outer loop");
  for (std::size_t k = 0; k < 3; ++k) {
    put("\n  vertex");
    for (const double x : facets.corner(cell, k).values) {
      *out++ = ' ';
      out = print(out, x);
    }
  }
  put("\n endloop\nendfacet\n");
  bytes.filled_to(out);
}

void write_text(const MeshData& mesh, const Facets& facets, Destination& to) {
  const std::vector<const Group*> solids = detail::first_kind_of_groups(
      mesh, {GroupKind::object, GroupKind::physical, GroupKind::group, GroupKind::material});
  const detail::Memberships memberships(mesh.cells.size(), solids);
  const auto line = [](const char* keyword, const std::string& name) {
    return keyword + (name.empty() ? "" : ' ' + one_line(name)) + '\n';
  };
  const auto solid_of = [&](std::size_t cell) {
    const std::vector<Index> groups = memberships.groups_in(memberships.stretch_of(cell).set);
    return groups.empty() ? nullptr : solids[groups.front()];
  };
  const auto name_at = [&](std::size_t cell) {
    return solid_of(cell) == nullptr ? "" : solid_of(cell)->label();
  };
  const auto is_border = [&](std::size_t cell) {
    return cell == 0 || cell == mesh.cells.size() ||
           (memberships.stretch_of(cell - 1).end == cell && solid_of(cell) != solid_of(cell - 1));
  };
  to.writer.records(mesh.cells.size(), [&](Bytes& bytes, std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) {
      if (is_border(cell)) bytes.add(line("solid", name_at(cell)));
      put_facet(bytes, facets, cell);
      if (is_border(cell + 1)) bytes.add(line("endsolid", name_at(cell)));
    }
  });
  std::string without_facets;
  for (const Group* solid : solids)
    if (solid->cell_count() == 0 && to.is_same_format)
      without_facets += line("solid", solid->label()) + line("endsolid", solid->label());
  to.writer.text(mesh.cells.size() == 0 && without_facets.empty() ? "solid\nendsolid\n" : without_facets);
  to.leave_out_groups(mesh, [&](const Group& group) {
    return !solids.empty() && group.kind == solids.front()->kind &&
           (to.is_same_format || group.cell_count() > 0);
  });
  if (detail::overlap(mesh.cells.size(), solids))
    to.losses.emplace_back("a facet is in one solid, so it kept the first of its groups");
}

}  // namespace

bool stl_holds(CellType type, std::size_t /*corners*/) { return type == CellType::triangle; }

void write_stl(const MeshData& mesh, Destination& to) {
  if (mesh.cells.size() == 0 && mesh.vertex_count() > 0)
    throw ArgumentError(
        "STL cannot hold vertices without faces, which are all that the mesh has: write .ply");
  const Facets facets(mesh);
  const Attribute* attributes = find(mesh.cell_attributes, stl_attribute_name);
  if (to.encoding == Encoding::ascii || (attributes != nullptr && attributes->type() != ScalarType::uint16))
    attributes = nullptr;
  to.writer.expect(mesh.cells.size());
  if (to.encoding == Encoding::ascii)
    write_text(mesh, facets, to);
  else
    write_binary(mesh, facets, attributes, to);
  if (!to.is_same_format) report_vertices(mesh, to);
  to.leave_out_attributes(mesh,
                          [&](const Attribute& a) { return &a == facets.normals() || &a == attributes; });
  to.leave_out_tables(mesh);
  to.leave_out_links();
  to.leave_out_comments(mesh);
}

}  // namespace weft::io
