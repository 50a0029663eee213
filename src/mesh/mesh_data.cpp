#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <weft/core/error.hpp>
#include <weft/mesh/mesh_data.hpp>

#include "mesh/polyhedron.hpp"
#include "mesh/runs.hpp"

namespace weft {
namespace {

using detail::require_at_most;
using detail::require_size;
using std::to_string;

/// Calls `suspect(i)`, in order, for each number that `is_fine` rejects. The search for any is vectorised.
template <class T, class Test, class Suspect>
void screen(const Cpu& cpu, const HostVector<T>& numbers, Test is_fine, Suspect suspect) {
  cpu.for_ranges(numbers.size(), 1 << 18, [&](std::size_t begin, std::size_t end) {
    T found = 0;
    for (std::size_t i = begin; i < end; ++i) found = is_fine(numbers[i]) ? found : 1;
    for (std::size_t i = begin; found != 0 && i < end; ++i)
      if (!is_fine(numbers[i])) suspect(i);
  });
}

void require_length(const Cpu& cpu, const Extents& extents, const CellBlock& block, std::size_t length) {
  if (detail::all_are_longest(extents, block.first, block.end(), length)) return;
  cpu.for_ranges(block.count, 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = block.first + begin; cell < block.first + end; ++cell)
      if (extents.length(cell) != length)
        require_size("MeshData: corners of a cell", extents.length(cell), length);
  });
}

void validate_cells(const Cpu& cpu, const Cells& cells, Index vertex_count) {
  require_size("MeshData: corners", cells.corners.size(), cells.extents.total());
  require_at_most("corners", cells.corners.size(), max_count);
  require_at_most("cells", cells.size(), max_count);
  std::size_t next = 0;
  for (const CellBlock& block : cells.blocks) {
    require_size("MeshData: first cell of a block", block.first, next);
    next = block.end();
    require_at_most("cells in blocks", next, cells.size());
    const std::size_t length = corners_of(block.type);
    const std::size_t least = linear_type(block.type) == block.type ? 0 : corners_of(linear_type(block.type));
    for (std::size_t cell = block.first; length == 0 && least > 0 && cell < next; ++cell)
      if (cells.extents.length(cell) < least)
        throw ArgumentError("MeshData: cell " + to_string(cell) + " has too few corners for its type");
    if (length > 0) require_length(cpu, cells.extents, block, length);
  }
  require_size("MeshData: cells in blocks", next, cells.size());

  const auto start_of = [&](const CellBlock& block) { return cells.extents.start(block.first); };
  screen(
      cpu, cells.corners, [=](Index vertex) { return vertex < vertex_count; },
      [&](std::size_t corner) {
        const CellType type = (std::ranges::upper_bound(cells.blocks, corner, {}, start_of) - 1)->type;
        if (type == CellType::triangle_strip && cells.corners[corner] == strip_restart) return;
        throw ArgumentError("MeshData: corner " + to_string(corner) + " names vertex " +
                            to_string(cells.corners[corner]) + ", but there are " + to_string(vertex_count));
      });
}

std::optional<ScalarType> required_type(Role role) {
  if (role == Role::text) return ScalarType::uint8;
  if (role == Role::faces) return ScalarType::uint32;
  if (role == Role::tag) return ScalarType::uint64;
  if (role == Role::entity || role == Role::partitions || role == Role::ghosts) return ScalarType::int32;
  return std::nullopt;
}

void validate_polyhedra(const MeshData& mesh) {
  const Attribute* faces = find(mesh.cell_attributes, Role::faces);
  for (const CellBlock& block : mesh.cells.blocks)
    for (std::size_t cell = block.first; block.type == CellType::polyhedron && cell < block.end(); ++cell) {
      const auto is_corner = [&](Index corner) { return corner < mesh.cells.extents.length(cell); };
      bool fine = faces != nullptr;
      const auto check = [&](std::span<const Index> face) {
        fine = fine && std::ranges::all_of(face, is_corner);
      };
      if (!fine || !detail::for_each_face(faces->numbers<Index>(cell), check) || !fine)
        throw ArgumentError("MeshData: the faces of polyhedron " + to_string(cell) + " are missing or wrong");
    }
}

void validate_links(const MeshData& mesh) {
  for (const PeriodicLink& link : mesh.periodic_links) {
    require_size("MeshData: periodic vertices left over after the last pair", link.pairs.size() % 2, 0);
    for (const Index vertex : link.pairs)
      if (vertex >= mesh.vertex_count())
        throw ArgumentError("MeshData: a periodic link names vertex " + to_string(vertex));
    require_at_most("dimensions of a periodic link", link.dimension, 3);
  }
  for (const Entity& entity : mesh.model.entities)
    require_at_most("dimensions of an entity", entity.dimension, 3);
  for (const Group& group : mesh.groups) require_at_most("dimensions of a group", group.dimension, 3);
}

void validate_attributes(const std::vector<Attribute>& attributes, std::size_t items) {
  for (const Attribute& attribute : attributes) {
    const std::string what = "MeshData: attribute '" + attribute.name + "'";
    require_size((what + ", numbers").c_str(), attribute.value_count(), attribute.rows.total());
    if (!attribute.row_of.empty())
      require_size((what + ", items").c_str(), attribute.row_of.size(), items);
    else if (items > 0)
      require_size((what + ", rows").c_str(), attribute.rows.size(), items);
    if (const auto type = required_type(attribute.role); type && attribute.type() != *type)
      throw ArgumentError(what + " must be " + std::string(name_of(*type)) + " for its role");
    for (const Index row : attribute.row_of)
      if (row != no_row && row >= attribute.rows.size())
        throw ArgumentError(what + " has no row " + to_string(row));
  }
}

}  // namespace

std::string_view name_of(GroupKind kind) {
  constexpr std::array names{"object", "group", "material", "smoothing", "physical"};
  return names.at(static_cast<std::size_t>(kind));
}

std::size_t Group::cell_count() const {
  std::size_t sum = 0;
  for (const CellRun& run : runs) sum += run.count;
  return sum;
}

std::string Group::label() const {
  if (kind != GroupKind::physical || !name.empty()) return name;
  return std::array{"point_", "curve_", "surface_", "volume_"}.at(dimension) + to_string(tag);
}

void Group::add(std::size_t first, std::size_t count) {
  if (!runs.empty() && runs.back().end() == first)
    runs.back().count += count;
  else if (count > 0)
    runs.push_back({first, count, 0});
}

void validate(const Cpu& cpu, const MeshData& mesh) {
  require_size("MeshData: coordinates left over after the last vertex", mesh.coordinates.size() % 3, 0);
  require_at_most("vertices", mesh.vertex_count(), max_count);
  screen(
      cpu, mesh.coordinates, [](double x) { return std::abs(x) <= std::numeric_limits<double>::max(); },
      [](std::size_t i) { throw ArgumentError("MeshData: vertex " + to_string(i / 3) + " is not finite"); });
  validate_cells(cpu, mesh.cells, static_cast<Index>(mesh.vertex_count()));
  validate_attributes(mesh.vertex_attributes, mesh.vertex_count());
  validate_attributes(mesh.cell_attributes, mesh.cells.size());
  validate_attributes(mesh.corner_attributes, mesh.cells.corners.size());
  validate_polyhedra(mesh);
  validate_links(mesh);
  for (const Table& table : mesh.tables) validate_attributes(table.columns, table.size);
  for (const Group& group : mesh.groups)
    for (const CellRun& run : group.runs)
      if (run.first > mesh.cells.size() || run.count > mesh.cells.size() - run.first)
        throw ArgumentError("MeshData: group '" + group.name + "' reaches past the last cell");
}

}  // namespace weft
