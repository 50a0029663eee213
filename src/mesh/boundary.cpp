#include <algorithm>
#include <numeric>
#include <utility>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/renumber_data.hpp>

#include "mesh/facets.hpp"
#include "mesh/memberships.hpp"
#include "mesh/references.hpp"
#include "mesh/repeats.hpp"
#include "mesh/simplify.hpp"

namespace weft {
namespace {

/// Adds the faces under a group's surface cells to those that `group` has from its volumes.
void add_covered_faces(Group& group, const Group& source, const HostVector<Index>& face_of_cell) {
  std::vector<Index> faces;
  for (const CellRun& run : source.runs)
    std::copy_if(face_of_cell.data() + run.first, face_of_cell.data() + run.end(), std::back_inserter(faces),
                 [](Index face) { return face != no_row; });
  for (const CellRun& run : group.runs)
    for (std::size_t face = run.first; face < run.end(); ++face) faces.push_back(face);
  detail::set_cells(group, std::move(faces));
  // A volume's tag may be that of a surface too.
  if (group.kind != GroupKind::physical || group.dimension == 2) return;
  group = {group.kind, group.label(), std::move(group.runs)};
}

HostVector<Index> drop_unused_vertices(const Cpu& cpu, MeshData& to, const MeshData& from) {
  HostVector<Index> new_of_old(from.vertex_count(), no_row), old_of_new;
  for (const Index vertex : to.cells.corners)
    if (vertex != strip_restart) new_of_old[vertex] = 0;
  for (Index vertex = 0; vertex < new_of_old.size(); ++vertex) {
    if (new_of_old[vertex] == no_row) continue;
    new_of_old[vertex] = old_of_new.size();
    old_of_new.push_back(vertex);
    for (const double x : from.points().load(vertex).values) to.coordinates.push_back(x);
  }
  for (Index& vertex : to.cells.corners) vertex = vertex == strip_restart ? vertex : new_of_old[vertex];
  for (const Attribute& attribute : from.vertex_attributes)
    to.vertex_attributes.push_back(attribute.gather(old_of_new, cpu));
  return old_of_new;
}

/// In the order of the volumes, a file would change between groups every few faces.
void bring_groups_together(const Cpu& cpu, Boundary& boundary) {
  const HostVector<Index> classes = detail::cell_classes(boundary.mesh);
  if (classes.empty()) return;
  HostVector<Index> vertices(boundary.mesh.vertex_count()), faces(classes.size());
  std::ranges::iota(vertices, 0U);
  std::ranges::iota(faces, 0U);
  std::ranges::stable_sort(faces, {}, [&](Index face) { return classes[face]; });
  detail::renumber_data(cpu, boundary.mesh, vertices, faces);
  for (Index& face : faces) face = boundary.source_cell[face];
  boundary.source_cell = std::move(faces);
}

}  // namespace

DerivedCells boundary_faces(const Cpu& cpu, const MeshData& mesh) {
  return detail::find_outer_faces(cpu, mesh);
}

Boundary extract_boundary(const Cpu& cpu, const MeshData& mesh) {
  if (const auto once = detail::merge_group_copies(cpu, mesh)) {
    Boundary boundary = extract_boundary(cpu, once->mesh);
    for (Index& cell : boundary.source_cell) cell = once->old_cells[cell];
    return boundary;
  }
  detail::OuterFaces outer = detail::find_outer_faces(cpu, mesh);
  const HostVector<Index> face_of_cell = std::move(outer.face_of_cell);
  Boundary boundary;
  MeshData& skin = boundary.mesh;
  boundary.source_cell = outer.source_cell;
  detail::adopt_cells(skin, mesh, std::move(outer));
  boundary.source_vertex = drop_unused_vertices(cpu, skin, mesh);
  skin.tables = mesh.tables;
  skin.links = mesh.links;
  skin.origin = mesh.origin;
  skin.origin.vtu.pieces.clear();

  for (std::size_t g = 0; g < skin.groups.size(); ++g)
    add_covered_faces(skin.groups[g], mesh.groups[g], face_of_cell);
  std::erase_if(skin.groups, [&](const Group& group) {
    if (group.runs.empty())
      boundary.left_out.push_back("the group '" + group.label() + "' has no face on the boundary");
    return group.runs.empty();
  });
  // These describe the volumes.
  for (auto* attributes : {&skin.vertex_attributes, &skin.cell_attributes})
    std::erase_if(*attributes, [&](const Attribute& attribute) {
      return attribute.role >= Role::tag &&
             (attribute.role != Role::tag || attributes == &skin.cell_attributes);
    });
  if (!mesh.periodic_links.empty()) boundary.left_out.emplace_back("the periodic links were left out");
  for (std::string& text : detail::drop_references(skin)) boundary.left_out.push_back(std::move(text));
  bring_groups_together(cpu, boundary);
  return boundary;
}

}  // namespace weft
