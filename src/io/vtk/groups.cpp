#include "io/vtk/groups.hpp"

#include <algorithm>
#include <map>

#include "io/msh/format.hpp"
#include "io/reshape.hpp"
#include "mesh/memberships.hpp"

namespace weft::io {
namespace {

using Labels = HostVector<std::int32_t>;

std::string label_name(GroupKind kind, std::size_t layer) {
  return layer_name(kind == GroupKind::physical ? physical_name : name_of(kind), layer);
}

/// Gmsh writes zeros for a model with no groups. They stay an array, which would else be gone from a copy.
bool labels_no_cell(const MeshData& mesh) {
  const Attribute* first = find(mesh.cell_attributes, physical_name);
  return first != nullptr && is_blank_physical(*first) &&
         find(mesh.cell_attributes, label_name(GroupKind::physical, 1)) == nullptr;
}

void restore_kind(MeshData& mesh, GroupKind kind) {
  const bool is_physical = kind == GroupKind::physical;
  std::map<std::pair<int, int>, Group> groups;
  const auto group_at = [&](int dimension, int tag) -> Group& {
    dimension = is_physical ? dimension : 0;
    return groups.try_emplace({dimension, tag}, Group{kind, "", {}, dimension, is_physical ? tag : 0})
        .first->second;
  };
  const std::string prefix = label_name(kind, 0) + ':';
  const auto is_name = [&](const Table& table) {
    const Attribute& rows = table.columns[0];
    return table.name.starts_with(prefix) && rows.type() == ScalarType::int32 && rows.rows.longest() == 2;
  };
  if (std::ranges::none_of(mesh.tables, is_name) && (!is_physical || labels_no_cell(mesh))) return;

  std::vector<Labels> layers;
  for (const Attribute* array = nullptr;
       (array = find(mesh.cell_attributes, label_name(kind, layers.size()))) != nullptr;) {
    const bool is_plain =
        array->type() < ScalarType::float32 && array->role == Role::other && array->details.usage.empty();
    if (!is_plain || array->rows.longest() != 1 || !array->rows.uniform()) break;
    Attribute& source = mesh.cell_attributes[array - mesh.cell_attributes.data()];
    std::optional<Attribute> labels =
        source.type() == ScalarType::int32 ? std::move(source) : in_type(source, ScalarType::int32);
    if (!labels) break;
    layers.push_back(std::get<Labels>(std::move(labels->values)));
    mesh.cell_attributes.erase(mesh.cell_attributes.begin() + (array - mesh.cell_attributes.data()));
  }
  if (layers.empty()) return;
  std::erase_if(mesh.tables, [&](const Table& table) {
    for (std::size_t row = 0; is_name(table) && row < table.size; ++row) {
      const auto numbers = table.columns[0].numbers<std::int32_t>(row);
      group_at(std::clamp(numbers[1], 0, 3), numbers[0]).name = table.name.substr(prefix.size());
    }
    return is_name(table);
  });
  for (const CellBlock& block : mesh.cells.blocks)
    for (std::size_t first = block.first, end = first; first < block.end(); first = end) {
      end = first + std::min<std::size_t>(block.end() - first,
                                          layers.size() == 1 ? max_count : 256);  // bounds a wasted search
      for (const Labels& layer : layers)
        end = std::find_if(&layer[first], layer.data() + end,
                           [label = layer[first]](int other) { return other != label; }) -
              layer.data();
      for (const Labels& layer : layers)
        if (layer[first] != 0) group_at(dimension_of(block.type), layer[first]).add(first, end - first);
    }
  for (auto& [key, group] : groups) mesh.groups.push_back(std::move(group));
}

}  // namespace

GroupArrays groups_as_arrays(const MeshData& mesh) {
  GroupArrays arrays;
  for (const GroupKind kind : group_kinds) {
    const std::vector<const Group*> groups = detail::first_kind_of_groups(mesh, {kind});
    if (groups.empty()) continue;
    const std::vector<int> tags = detail::distinct_tags(groups);
    std::vector<Labels> layers = detail::Memberships(mesh.cells.size(), groups).layers(tags, 0);
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
      arrays.labels.emplace_back(label_name(kind, layer), std::move(layers[layer]));

    std::map<std::string, Labels> named;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      if (kind == GroupKind::physical && groups[g]->name.empty()) continue;
      const bool knows_dimension = groups[g]->tag != 0 || groups[g]->cell_count() == 0;
      const auto first_run = std::ranges::find_if(groups[g]->runs, &CellRun::count);
      Labels& rows = named[label_name(kind, 0) + ':' + groups[g]->name];
      rows.insert(rows.end(), {tags[g], knows_dimension ? groups[g]->dimension
                                                        : dimension_of(mesh.cells.type(first_run->first))});
    }
    for (auto& [name, rows] : named) arrays.names.emplace_back(name, std::move(rows), 2);
  }
  return arrays;
}

void arrays_to_groups(MeshData& mesh) {
  for (const GroupKind kind : group_kinds) restore_kind(mesh, kind);
}

}  // namespace weft::io
