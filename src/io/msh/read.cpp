#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/formats.hpp"
#include "io/msh/reading.hpp"

namespace weft::io {
namespace {

void read_format(MshReading& file) {
  Scanner& text = file.in.text();
  const std::string_view version = text.word();
  file.is_version_2 = version == "2" || version.starts_with("2.");
  file.is_version_4_2 = version == "4.2";
  if (!file.is_version_2 && !file.is_version_4_2 && version != "4.1")
    text.fail(quote(version) +
              " is not version 2.2, 4.1 or 4.2: Gmsh can save the file again as one of those");
  file.mesh.origin.version = file.is_version_2 ? "2.2" : version;
  const bool is_binary = take<int>(text) != 0;
  const int size_bytes = take<int>(text);
  file.in.set_encoding(is_binary ? Encoding::binary : Encoding::ascii);
  if (is_binary) {
    if (size_bytes != 8 && (size_bytes != 4 || file.is_version_2))
      reject(text, size_bytes, "is not a data size that Weft reads");
    file.size_bytes = size_bytes;
    text.next_line();
    const auto one = file.in.one<std::int32_t>();
    if (one != 1 && one != 1 << 24)
      file.in.fail("a binary file has the integer 1 here: it may have been copied as text");
    if (one != 1) file.in.set_encoding(Encoding::binary_big_endian);
  }
  file.mesh.origin.encoding = file.in.encoding();
}

void read_physical_names(MshReading& file) {
  Scanner& text = file.in.text();
  for (auto left = take<std::uint64_t>(text); left > 0; --left) {
    const int dimension = take<int>(text);
    if (dimension < 0 || dimension > 3) reject(text, dimension, "is not a dimension from 0 to 3");
    const int tag = take<int>(text);
    file.physical_group(dimension, tag).name = read_msh_string(text);
  }
}

/// Gmsh gives all schemes one name, and defines it anew before each field. The fields are written after all
/// the schemes, so later definitions get names of their own.
void name_scheme(MshReading& file, std::string& body) {
  const std::size_t open = body.find('"'), close = body.find('"', open + 1);
  if (open == std::string::npos || close >= body.find_first_of("\r\n", open)) return;
  const std::string name = body.substr(open + 1, close - open - 1);
  std::string unique = name;
  for (std::size_t n = file.scheme_names.size(); file.scheme_names.contains(unique);)
    unique = fmt::format("{}_{}", name, ++n);
  file.scheme_names[name] = file.scheme_names[unique] = unique;
  body.replace(open + 1, name.size(), unique);
}

void keep_section(MshReading& file, std::string_view name) {
  const std::string_view rest = file.in.rest();
  const std::string closing = "$End" + std::string(name);
  std::size_t length = rest.find(closing);
  while (length != std::string_view::npos && length > 0 && !is_line_end(rest[length - 1]) &&
         !is_blank(rest[length - 1]))
    length = rest.find(closing, length + 1);
  if (length == std::string_view::npos)
    file.in.text().fail("unexpected end of file before " + quote(closing));
  std::string body(rest.substr(0, length));
  if (file.in.is_text() || name == "Comments") {
    body.clear();
    for (Scanner lines(file.in.file(), rest.substr(0, length)); !lines.done(); lines.next_line())
      body += std::string(lines.rest_of_line()) + '\n';
  }
  if (body.ends_with('\n')) body.pop_back();
  if (name == "InterpolationScheme") name_scheme(file, body);
  if (name == "Comments")
    file.mesh.notes.push_back({Note::Kind::comment, body});
  else
    file.mesh.notes.push_back({Note::Kind::msh_section, std::string(name) + '\n' + body});
  file.in.text().move_to(rest.data() + length);
}

void read_section(MshReading& file, std::string_view name) {
  const bool is_old = file.is_version_2;
  const std::size_t field = std::ranges::find(msh_field_sections, name) - msh_field_sections.begin();
  if (name == "MeshFormat") return read_format(file);
  if (file.mesh.origin.version.empty() && (name == "NOD" || name == "Nodes" || name == "Elements"))
    file.in.text().fail("the mesh comes before any '$MeshFormat', so this is not version 2.2, 4.1 or 4.2");
  if (file.mesh.origin.version.empty()) return keep_section(file, name);
  if (name == "PhysicalNames") return read_physical_names(file);
  if (name == "Nodes") return is_old ? read_msh2_nodes(file, false) : read_msh4_nodes(file);
  if (name == "Elements") return is_old ? read_msh2_elements(file) : read_msh4_elements(file);
  if (name == "Periodic") return is_old ? read_msh2_periodic(file) : read_msh4_periodic(file);
  if (field < msh_field_sections.size()) return read_msh_field(file, field);
  if (is_old && name == "ParametricNodes") return read_msh2_nodes(file, true);
  if (!is_old && (name == "Entities" || name == "PartitionedEntities"))
    return read_msh4_entities(file, name != "Entities");
  if (!is_old && name == "GhostElements") return read_msh4_ghosts(file);
  if (!is_old && name == "Edges") return read_msh4_edges(file);
  if (!is_old && name == "Faces") return read_msh4_faces(file);
  if (file.is_version_4_2 && name == "Polytopes") return read_msh4_polytopes(file);
  if (is_old || !read_msh4_overlaps(file, name)) keep_section(file, name);
}

bool describes_mesh(const MshReading& file, std::string_view section) {
  return !file.mesh.origin.version.empty() && section != "Comments" && section != "InterpolationScheme" &&
         std::ranges::count(msh_field_sections, section) == 0;
}

void finish_groups(MshReading& file) {
  std::map<std::pair<int, int>, std::vector<Group*>> groups_of_entity;
  for (const Entity& entity : file.mesh.model.entities) {
    std::vector<Group*>& groups = groups_of_entity[{entity.dimension, entity.tag}];
    for (const int tag : entity.physicals)
      if (tag != 0) groups.push_back(&file.physical_group(entity.dimension, tag));
    std::ranges::sort(groups);
    groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
  }
  for (const auto& [dimension, entity, cells] : file.entity_runs)
    for (Group* group : groups_of_entity[{dimension, entity}]) group->add(cells.first, cells.count);
  for (auto& [key, group] : file.physical_groups) file.mesh.groups.push_back(std::move(group));
}

/// A section that came before the last nodes or elements says nothing of those.
void cover_all(std::vector<Attribute>& attributes, std::size_t items) {
  for (Attribute& attribute : attributes) {
    if (attribute.row_of.empty() && attribute.rows.size() == items) continue;
    for (Index row = 0, implied = attribute.row_of.empty() ? attribute.rows.size() : 0; row < implied; ++row)
      attribute.row_of.push_back(row);
    attribute.row_of.resize(items, no_row);
  }
}

MeshData finish(MshReading& file) {
  MeshData& mesh = file.mesh;
  file.nodes();
  finish_groups(file);
  if (!count_from_one(file.node_tags))
    mesh.vertex_attributes.emplace_back("gmsh:node_tag", std::move(file.node_tags), 1, Role::tag);
  if (!count_from_one(file.cell_tags))
    mesh.cell_attributes.emplace_back("gmsh:element_tag", std::move(file.cell_tags), 1, Role::tag);
  if (!file.node_entities.empty())
    mesh.vertex_attributes.emplace_back(vertex_entity_name, std::move(file.node_entities), 2, Role::entity);
  if (!file.cell_entities.empty())
    mesh.cell_attributes.emplace_back(cell_entity_name, std::move(file.cell_entities), 1, Role::entity);
  if (!file.parameters.empty())
    mesh.vertex_attributes.emplace_back("gmsh:parametric", std::move(file.parameters), 1, Role::parametric)
        .rows = std::move(file.parameter_rows);
  file.faces.move_to(mesh);
  if (!file.simplices.empty()) {
    Attribute& simplices =
        mesh.cell_attributes.emplace_back(simplices_name, std::move(file.simplices), 1, Role::vertex_number);
    file.simplex_rows.add(mesh.cells.size() - file.simplex_rows.size(), 0);
    simplices.rows = std::move(file.simplex_rows);
    simplices.is_list = true;
  }
  if (!file.embedded.empty()) mesh.tables.push_back(embedding_table(file.embedded));
  if (const std::size_t rows = file.foreign_pairs.size() / 2; rows > 0) {
    const Attribute pairs("gmsh:periodic_in_other_files", std::move(file.foreign_pairs), 2);
    mesh.tables.push_back({pairs.name, rows, {pairs}});
  }
  cover_all(mesh.vertex_attributes, mesh.vertex_count());
  cover_all(mesh.cell_attributes, mesh.cells.size());
  cover_all(mesh.corner_attributes, mesh.cells.corners.size());
  return std::move(mesh);
}

}  // namespace

MeshData read_msh(const Cpu& cpu, InputFile& input) {
  MshReading file{NumberReader(cpu, input, without_padding(input.bytes()))};
  Scanner& text = file.in.text();
  // When Gmsh appends a field to a file, it first writes the whole mesh again.
  std::map<std::string, std::string_view> mesh_sections;
  while (text.more()) {
    const std::string_view word = text.word();
    // Gmsh passes over lines between sections, where people leave remarks. Numbers there are lost data.
    if (!word.starts_with('$') && !is_digit(word[0])) {
      text.move_to(start_of(word));
      file.mesh.notes.push_back({Note::Kind::comment, std::string(text.rest_of_line())});
      continue;
    }
    if (word.size() < 2 || word[0] != '$' || word.starts_with("$End"))
      text.fail_word(word, "does not start a section");
    const std::string name(word.substr(1));
    text.next_line();
    const std::string_view rest = file.in.rest();
    if (const auto earlier = mesh_sections.find(name);
        earlier != mesh_sections.end() && rest.starts_with(earlier->second)) {
      text.move_to(start_of(rest) + earlier->second.size());
      continue;
    }
    read_section(file, name);
    file.check_field_memory();
    const std::string_view closing = text.word();
    if (closing.empty()) text.fail_missing(quote("$End" + name));
    if (closing != "$End" + name)
      file.in.fail(fmt::format("{} stands where {} should: the section has more than it declares",
                               quote(closing), quote("$End" + name)));
    if (describes_mesh(file, name)) mesh_sections[name] = {start_of(rest), text.position()};
  }
  if (file.mesh.origin.version.empty())
    input.fail("no line is '$MeshFormat', so this is not one of Gmsh's MSH files");
  return finish(file);
}

}  // namespace weft::io
