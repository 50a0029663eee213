#include "io/destination.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace weft::io {
namespace {

bool is_comment(const Note& note) { return note.kind <= Note::Kind::object_info; }

}  // namespace

void Destination::leave_out_attributes(const MeshData& mesh,
                                       const std::function<bool(const Attribute&)>& is_written) {
  const auto list = [&](const std::vector<Attribute>& attributes, const std::string& items) {
    for (const Attribute& attribute : attributes)
      if (attribute.role != Role::faces && !is_written(attribute))
        has_no_place_for("the " + items + " attribute " + quote(attribute.name));
  };
  list(mesh.vertex_attributes, "vertex");
  list(mesh.cell_attributes, "cell");
  list(mesh.corner_attributes, "corner");
}

void Destination::leave_out_groups(const MeshData& mesh,
                                   const std::function<bool(const Group&)>& is_written) {
  constexpr std::size_t most_named = 8;
  for (const GroupKind kind : group_kinds) {
    std::vector<std::string> names;
    for (const Group& group : mesh.groups)
      if (group.kind == kind && !is_written(group)) names.push_back(quote(group.label()));
    if (names.size() > most_named) {
      names[most_named] = fmt::format("and {} more", names.size() - most_named);
      names.resize(most_named + 1);
    }
    if (!names.empty())
      has_no_place_for(fmt::format("the groups ({}) {}", name_of(kind), fmt::join(names, ", ")));
  }
}

void Destination::leave_out_tables(const MeshData& mesh,
                                   const std::function<bool(const Table&)>& is_written) {
  for (const Table& table : mesh.tables)
    if (table.size > 0 && !(is_written && is_written(table)))
      has_no_place_for("the table " + quote(table.name));
}

void Destination::leave_out_links() {
  for (const Link& link : links) has_no_place_for("the link to " + quote(link.name));
}

void Destination::leave_out_comments(const MeshData& mesh) {
  if (std::ranges::any_of(mesh.notes, is_comment)) has_no_place_for("the comments");
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  do {
    const std::size_t length = std::min(text.find('\n'), text.size());
    lines.push_back(one_line(text.substr(0, length)));
    text.remove_prefix(std::min(length + 1, text.size()));
  } while (!text.empty());
  return lines;
}

std::string comment_lines(const MeshData& mesh, std::string_view lead) {
  std::string text;
  for (const Note& note : mesh.notes)
    if (is_comment(note))
      for (const std::string& line : lines_of(note.text)) text += std::string(lead) + line + '\n';
  return text;
}

}  // namespace weft::io
