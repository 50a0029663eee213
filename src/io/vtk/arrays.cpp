#include "io/vtk/arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/distinct_names.hpp"
#include "io/msh/format.hpp"
#include "io/reshape.hpp"
#include "io/vtk/groups.hpp"

namespace weft::io {
namespace {

class Planner {
 public:
  Planner(const MeshData& mesh, bool marks_roles, Destination& to)
      : mesh_(mesh), marks_roles_(marks_roles), to_(to) {}

  VtkArrays plan() {
    for (const Attribute& attribute : mesh_.vertex_attributes)
      add(arrays_.on_points, attribute, mesh_.vertex_count());
    for (const Attribute& attribute : mesh_.corner_attributes) {
      std::optional<Attribute> shared = on_vertices(attribute, mesh_);
      if (shared)
        add(arrays_.on_points, keep(std::move(*shared)), mesh_.vertex_count());
      else
        to_.has_no_place_for("the corner attribute " + quote(attribute.name) +
                             ", which has several values at a vertex");
    }
    for (const Attribute& attribute : mesh_.cell_attributes)
      if (attribute.role != Role::faces) add(arrays_.on_cells, attribute, mesh_.cells.size());
    for (const Table& table : mesh_.tables)
      for (const Attribute& column :
           std::span(table.columns).first(table.size > 0 || to_.is_same_format ? table.columns.size() : 0))
        add(arrays_.on_mesh, column, table.size, table.name == column.name ? "" : table.name + '.');
    GroupArrays groups = groups_as_arrays(mesh_);
    for (Attribute& labels : groups.labels)
      add(arrays_.on_cells, keep(std::move(labels)), mesh_.cells.size());
    for (Attribute& name : groups.names) {
      const Attribute& kept = keep(std::move(name));
      add(arrays_.on_mesh, kept, kept.rows.size());
    }
    to_.leave_out_links();
    return std::move(arrays_);
  }

 private:
  const Attribute& keep(Attribute attribute) { return arrays_.converted.emplace_back(std::move(attribute)); }

  std::string usage_of(const Attribute& attribute) const {
    if (!attribute.details.usage.empty() || !marks_roles_) return attribute.details.usage;
    const std::size_t width = attribute.rows.longest();
    if (attribute.role == Role::normal && width == 3) return "Normals";
    if (to_.is_same_format) return "";
    return attribute.role == Role::uv && width <= 3 ? "TCoords"
           : attribute.role == Role::color          ? "Scalars"
                                                    : "";
  }

  /// Legacy text has colours from 0 to 1. In XML, only bytes or the name mark them.
  std::optional<Attribute> as_byte_colors(const Attribute& colors) {
    if (colors.role != Role::color || colors.details.stored_as != "color" || to_.is_same_format ||
        colors.type() == ScalarType::uint8)
      return std::nullopt;
    if (auto bytes = narrowed(colors); bytes && bytes->type() == ScalarType::uint8) return bytes;
    if (role_by_name(colors.name, colors.rows.longest()) != Role::color)
      to_.losses.push_back("bytes would round the colours " + quote(colors.name) +
                           ", so they are now plain numbers");
    return std::nullopt;
  }

  /// The steps of an MSH field share its name.
  std::string distinct_name(const std::vector<VtkArray>& list, const Attribute& attribute,
                            const std::string& prefix) {
    const std::string wanted = prefix + attribute.name;
    std::string name = names_[&list].take(wanted);
    if (name != wanted)
      to_.losses.push_back(
          fmt::format("VTK names are distinct, so {} became {}", quote(wanted), quote(name)));
    return name;
  }

  void add(std::vector<VtkArray>& list, const Attribute& attribute, std::size_t items,
           const std::string& prefix = "") {
    const Attribute* dense = &attribute;
    if (!attribute.row_of.empty() || attribute.rows.size() != items)
      dense = &keep(attribute.gather(numbers_below(items), to_.writer.cpu()));
    if (attribute.role != Role::text &&
        (!dense->rows.uniform() || (items > 0 && dense->rows.longest() == 0))) {
      if (attribute.is_list)
        return to_.has_no_place_for("the list " + quote(attribute.name) + ", whose length varies");
      to_.losses.push_back("VTK has no gaps, so missing values of " + quote(attribute.name) +
                           " were filled in");
      dense = &keep(with_width(*dense, std::max<std::size_t>(dense->rows.longest(), 1)));
    }
    if (auto bytes = as_byte_colors(*dense)) dense = &keep(std::move(*bytes));
    std::string usage = usage_of(attribute);
    const bool is_lookup_table = usage == lookup_table_usage;
    if (!usage.empty() && !is_lookup_table && !to_.is_same_format &&
        std::ranges::count(list, usage, &VtkArray::usage) > 0)
      usage.clear();
    list.push_back({dense, is_lookup_table ? attribute.name : distinct_name(list, attribute, prefix), usage});
  }

  const MeshData& mesh_;
  bool marks_roles_;
  Destination& to_;
  VtkArrays arrays_;
  std::map<const void*, DistinctNames> names_;
};

Role role_of(const Attribute& attribute, std::string_view entity_name, std::size_t entity_width) {
  const std::size_t width = attribute.rows.longest();
  const std::string& usage = attribute.details.usage;
  if (attribute.role != Role::other) return attribute.role;
  if (attribute.name == entity_name && width == entity_width && attribute.type() == ScalarType::int32)
    return Role::entity;
  if ((usage == "Normals" || attribute.name == "Normals") && width == 3) return Role::normal;
  if (usage == "TCoords" && width <= 3) return Role::uv;
  if (usage == "Scalars" && attribute.type() == ScalarType::uint8 && (width == 3 || width == 4))
    return Role::color;
  return attribute.details.stored_as == "color" && (width == 3 || width == 4)
             ? Role::color
             : role_by_name(attribute.name, width);
}

}  // namespace

std::size_t VtkArray::components() const {
  if (source->rows.size() == 0) return std::max<std::size_t>(source->component_names.size(), 1);
  if (source->role != Role::text) return source->rows.longest();
  return std::max<std::size_t>(std::ranges::count(source->numbers<std::uint8_t>(0), 0), 1);
}

VtkArrays lay_out_vtk(const MeshData& mesh, bool marks_roles, Destination& to) {
  return Planner(mesh, marks_roles, to).plan();
}

void interpret_vtk_arrays(MeshData& mesh) {
  for (Attribute& attribute : mesh.vertex_attributes)
    attribute.role = role_of(attribute, vertex_entity_name, 2);
  for (Attribute& attribute : mesh.cell_attributes) attribute.role = role_of(attribute, cell_entity_name, 1);
  arrays_to_groups(mesh);
}

std::optional<Attribute> text_attribute(std::string name, HostVector<std::uint8_t> bytes,
                                        std::size_t components) {
  Extents rows;
  for (std::size_t at = 0, strings = 0; at < bytes.size(); ++at)
    if (bytes[at] == 0 && ++strings % components == 0) rows.add(at + 1 - rows.total());
  if (rows.total() != bytes.size()) return std::nullopt;
  Attribute text(std::move(name), std::move(bytes), 1, Role::text);
  text.rows = std::move(rows);
  text.is_list = true;
  return text;
}

HostVector<std::uint8_t> unpack_bits(std::span<const std::uint8_t> bytes, std::size_t count) {
  HostVector<std::uint8_t> bits(count);
  for (std::size_t i = 0; i < count; ++i) bits[i] = bytes[i / 8] >> (7 - i % 8) & 1;
  return bits;
}

HostVector<std::uint8_t> pack_bits(std::span<const std::uint8_t> bits) {
  HostVector<std::uint8_t> bytes((bits.size() + 7) / 8, 0);
  for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= (bits[i] != 0 ? 1 : 0) << (7 - i % 8);
  return bytes;
}

}  // namespace weft::io
