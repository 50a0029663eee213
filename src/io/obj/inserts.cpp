#include "io/obj/inserts.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "io/obj/format.hpp"
#include "io/scanner.hpp"
#include "mesh/memberships.hpp"

namespace weft::io {
namespace {

std::string statement(std::string_view text) {
  return one_line(text) + (text.ends_with('\\') ? " \n" : "\n");  // or it would swallow the next line
}

void add_groups(const MeshData& mesh, GroupKind kind, std::vector<ObjInsert>& inserts, Losses& losses) {
  const std::string keyword(obj_group_keywords.at(static_cast<std::size_t>(kind)));
  std::vector<std::pair<CellRun, const Group*>> runs;
  for (const Group& group : mesh.groups) {
    if (group.kind != kind) continue;
    if (group.runs.empty()) runs.emplace_back(CellRun(), &group);
    for (const CellRun& run : group.runs) runs.emplace_back(run, &group);
  }
  std::ranges::stable_sort(runs, {}, [](const auto& entry) {
    return std::tuple(entry.first.first, entry.first.count, entry.first.sequence);
  });

  bool overlap = false;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto& [run, group] = runs[i];
    inserts.push_back(
        {run.first, run.sequence, statement(group->name.empty() ? keyword : keyword + ' ' + group->name)});
    const std::size_t next = i + 1 < runs.size() ? runs[i + 1].first.first : mesh.cells.size();
    if (run.end() < next) inserts.push_back({run.end(), run.sequence, statement(keyword)});
    overlap = overlap || run.end() > next;
  }
  if (overlap)
    losses.push_back("a cell has one '" + keyword + "' in OBJ, so overlapping ones were cut short");
}

/// Physical groups may overlap, and 'g' takes several names, with spaces between them.
void add_physical_groups(const MeshData& mesh, std::vector<ObjInsert>& inserts, Destination& to) {
  const std::vector<const Group*> groups = detail::first_kind_of_groups(mesh, {GroupKind::physical});
  const detail::Memberships memberships(mesh.cells.size(), groups);
  std::vector<std::string> names;
  for (const Group* group : groups) {
    std::string& name = names.emplace_back(one_line(group->label()));
    std::ranges::replace_if(name, is_blank, '_');
    if (name != group->label() && group->cell_count() > 0)
      to.losses.push_back("to fit OBJ, the name " + quote(group->label()) + " became " + quote(name));
  }
  Index before = 0;
  for (std::size_t first = 0; const auto& [end, set] : memberships.stretches()) {
    std::string line = "g";
    for (const Index group : memberships.groups_in(set)) line += ' ' + names[group];
    if (std::exchange(before, set) != set) inserts.push_back({first, 0, statement(line)});
    first = end;
  }
  if (std::ranges::any_of(groups, [](const Group* group) { return group->tag != 0 && !group->name.empty(); }))
    to.has_no_place_for("the tags of physical groups, which keep their names");
  to.leave_out_groups(
      mesh, [](const Group& group) { return group.kind != GroupKind::physical || group.cell_count() > 0; });
}

void sort(std::vector<ObjInsert>& inserts) {
  std::ranges::stable_sort(inserts, {}, [](const ObjInsert& i) { return std::pair(i.position, i.sequence); });
}

}  // namespace

ObjInserts obj_inserts(const MeshData& mesh, Destination& to) {
  ObjInserts inserts;
  auto& [among_vertices, among_cells] = inserts;
  for (const Note& note : mesh.notes) {
    const bool is_statement = note.kind == Note::Kind::obj_statement;
    if (note.kind > Note::Kind::obj_statement) continue;
    std::string line;
    for (const std::string& text : lines_of(note.text))
      line += is_statement ? statement(text)
                           : (note.kind == Note::Kind::comment ? "#" : "# obj_info") + text + '\n';
    if (is_statement || note.cells_before > 0)
      among_cells.push_back({std::min(note.cells_before, mesh.cells.size()), note.sequence, std::move(line)});
    else
      among_vertices.push_back({std::min(note.vertices_before, mesh.vertex_count()), 0, std::move(line)});
  }
  for (const Link& link : to.links) {
    const bool is_texture = link.kind == Link::Kind::texture;
    among_vertices.push_back({0, 0, statement((is_texture ? "# TextureFile " : "mtllib ") + link.name)});
    if (is_texture)
      to.losses.push_back("OBJ names textures in a material file, so " + quote(link.name) +
                          " is only a comment");
  }
  for (const GroupKind kind : std::span(group_kinds).first(obj_group_keywords.size()))
    add_groups(mesh, kind, among_cells, to.losses);
  add_physical_groups(mesh, among_cells, to);
  sort(among_cells);

  // Some programs give an object the vertices that follow its name, which matters if it has no cells.
  if (!among_cells.empty() && among_cells[0].position == 0 && among_cells[0].line.starts_with("o ")) {
    among_vertices.push_back({0, 0, among_cells[0].line});
    among_cells.erase(among_cells.begin());
  }
  if (mesh.coordinates.empty() && among_vertices.empty()) among_vertices.push_back({0, 0, "# no vertices\n"});
  sort(among_vertices);
  return inserts;
}

}  // namespace weft::io
