#include <algorithm>
#include <map>
#include <tuple>
#include <weft/mesh/renumber_data.hpp>

#include "mesh/memberships.hpp"

namespace weft::detail {
namespace {

/// What a type is filed under.
CellType family_of(CellType type, const Origin& origin) {
  if (origin.format == Format::msh || origin.format == Format::medit) return type;
  if (is_point(type)) return CellType::point_set;
  return is_line(type) ? CellType::polyline : is_face(type) ? CellType::polygon : type;
}

}  // namespace

HostVector<Index> cell_classes(const MeshData& mesh) {
  const Attribute* entities = find(mesh.cell_attributes, Role::entity);
  // An OBJ statement such as "usemap" applies to the cells that follow it.
  std::vector<std::size_t> statements;
  for (const Note& note : mesh.notes)
    if (note.kind == Note::Kind::obj_statement) statements.push_back(note.cells_before);
  std::ranges::sort(statements);
  if (mesh.cells.blocks.size() <= 1 && mesh.groups.empty() && entities == nullptr && statements.empty())
    return {};

  const Memberships memberships(mesh.cells.size(), groups_where(mesh, [](const Group&) { return true; }));
  // MSH 2 repeats a cell for each of its groups, and Gmsh knows the copies only while they are neighbours.
  const bool repeats_cells = mesh.origin.format == Format::msh && mesh.origin.version == "2.2";
  using Key = std::tuple<CellType, Index, std::int32_t, std::size_t>;
  std::map<Key, Index> numbers;
  auto latest = numbers.end();
  HostVector<Index> classes(mesh.cells.size());
  std::size_t passed = 0;
  auto stretch = memberships.stretches().begin();
  for (const CellBlock& block : mesh.cells.blocks) {
    const CellType family = family_of(block.type, mesh.origin);
    for (std::size_t cell = block.first; cell < block.end(); ++cell) {
      if (stretch->end == cell) ++stretch;
      while (passed < statements.size() && statements[passed] <= cell) ++passed;
      const auto entity =
          entities == nullptr ? std::span<const std::int32_t>() : entities->numbers<std::int32_t>(cell);
      const std::int32_t tag = entity.empty() ? 0 : entity[0];
      const Key key(family, repeats_cells && tag != 0 ? 0 : stretch->set, tag, passed);
      if (latest == numbers.end() || latest->first != key)
        latest = numbers.try_emplace(key, numbers.size()).first;
      classes[cell] = latest->second;
    }
  }
  if (numbers.size() <= 1) classes = {};
  return classes;
}

}  // namespace weft::detail
