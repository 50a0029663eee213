// Which properties of a PLY element belong together, and what they mean.

#include <algorithm>
#include <span>
#include <utility>

#include "io/ply/format.hpp"
#include "io/ply/header.hpp"

namespace weft::io {
namespace {

using Use = PlyProperty::Use;
using Properties = std::vector<PlyProperty*>;

bool is_integer(const PlyProperty& property) { return property.type < ScalarType::float32; }

/// The unassigned scalar properties with these names, up to the first that is missing.
Properties find_scalars(PlyElement& element, std::span<const std::string_view> names) {
  Properties found;
  for (const std::string_view name : names) {
    const auto property = std::ranges::find(element.properties, name, &PlyProperty::name);
    if (property == element.properties.end() || property->is_list || property->use != Use::unassigned) break;
    found.push_back(&*property);
  }
  return found;
}

Attribute& add_column(PlyElement& element, const Properties& properties, Use use, std::size_t width) {
  const PlyProperty& first = *properties.front();
  const ScalarType held = use == Use::data         ? first.type
                          : use == Use::coordinate ? ScalarType::float64
                                                   : ScalarType::uint32;
  Attribute column(first.name, empty_values(held));
  column.is_list = first.is_list;
  for (PlyProperty* property : properties) {
    property->use = use;
    property->column = element.columns.size();
    property->component = column.component_names.size();
    property->width = width;
    column.component_names.push_back(property->name);
  }
  return element.columns.emplace_back(std::move(column));
}

void assign_positions(const InputFile& file, PlyElement& element) {
  const Properties axes = find_scalars(element, std::array<std::string_view, 3>{"x", "y", "z"});
  const auto could_be_z = [](const PlyProperty& property) {
    return property.name == "Z" || property.name == "z";
  };
  if (axes.size() < 2 || (axes.size() == 2 && std::ranges::any_of(element.properties, could_be_z)))
    file.fail_on_line(element.declared_at, "the element 'vertex' needs the numbers x, y and z as properties");
  element.holds = PlyElement::Holds::vertices;
  add_column(element, axes, Use::coordinate, 3);
}

Properties find_corners(PlyElement& element, CellType type) {
  if (type == CellType::line) {
    const Properties ends = find_scalars(element, std::array<std::string_view, 2>{"vertex1", "vertex2"});
    return ends.size() == 2 && is_integer(*ends[0]) && is_integer(*ends[1]) ? ends : Properties();
  }
  Properties lists;
  for (PlyProperty& property : element.properties) {
    if (!property.is_list || !is_integer(property)) continue;
    if (property.name == "vertex_indices" || property.name == "vertex_index") return {&property};
    lists.push_back(&property);
  }
  return type == CellType::polygon && lists.size() == 1 ? lists : Properties();
}

void assign_corners(const InputFile& file, PlyElement& element, CellType type) {
  const Properties corners = find_corners(element, type);
  if (corners.empty() && (type == CellType::polygon || type == CellType::triangle_strip))
    file.fail_on_line(element.declared_at, "the element " + quote(element.name) +
                                               " needs a list of integers named 'vertex_indices'");
  if (corners.empty()) return;
  element.holds = PlyElement::Holds::cells;
  element.cell_type = type;
  add_column(element, corners, type == CellType::triangle_strip ? Use::strip_vertex : Use::vertex,
             corners.size());
}

/// Properties that by custom hold vertex or face numbers, as in range grids and in edges that know their
/// faces.
Role reference_role(const PlyProperty& property) {
  const auto is_named = [&](const std::string& item) {
    return std::ranges::any_of(std::array{"_indices", "_index", "1", "2"},
                               [&](const char* ending) { return property.name == item + ending; });
  };
  if (!is_integer(property)) return Role::other;
  return is_named("vertex") ? Role::vertex_number : is_named("face") ? Role::cell_number : Role::other;
}

/// Assigns the bundle that `property` belongs to, if the element has all of one.
bool assign_bundle(PlyElement& element, const PlyProperty& property) {
  for (const PlyBundle& bundle : ply_bundles) {
    if (std::ranges::count(bundle.properties, property.name) == 0) continue;
    Properties found = find_scalars(element, bundle.properties);
    found.erase(std::ranges::find_if(found, [&](const PlyProperty* p) { return p->type != property.type; }),
                found.end());
    if (found.size() < bundle.required || std::ranges::count(found, &property) == 0 ||
        find(element.columns, bundle.role) != nullptr)
      continue;
    Attribute& column = add_column(element, found, Use::data, found.size());
    column.name = bundle.name;
    column.role = bundle.role;
    return true;
  }
  return false;
}

}  // namespace

void assign_columns(const InputFile& file, PlyElement& element) {
  if (element.name == "vertex") assign_positions(file, element);
  for (const auto& [name, type] : ply_cell_elements)
    if (element.name == name && element.count > 0) assign_corners(file, element, type);
  for (PlyProperty& property : element.properties)
    if (property.use == Use::unassigned && !assign_bundle(element, property))
      add_column(element, {&property}, Use::data, 1).role = reference_role(property);
}

}  // namespace weft::io
