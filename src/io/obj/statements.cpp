#include "io/obj/statements.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

namespace weft::io {

void ObjStatements::add(const ObjStatement& statement) {
  const auto& [keyword, text, vertices, uvs, cells] = statement;
  ++sequence_;
  const auto note = [&](Note::Kind kind, std::string line) {
    mesh_.notes.push_back({kind, std::move(line), statement.vertices, statement.cells, sequence_});
  };
  const std::size_t kind = std::ranges::find(obj_group_keywords, keyword) - obj_group_keywords.begin();
  if (kind < kinds_.size())
    switch_group(kind, text, cells);
  else if (keyword == "#")
    note(Note::Kind::comment, text);
  else if (keyword == "mtllib")
    mesh_.links.push_back({Link::Kind::materials, text});
  else if (keyword == "curv" || keyword == "surf")
    note(Note::Kind::obj_statement, with_absolute_indices(statement, keyword == "curv" ? 2 : 4));
  else
    note(Note::Kind::obj_statement, std::string(keyword) + (text.empty() ? "" : " ") + text);
}

void ObjStatements::finish() {
  for (const GroupsOfKind& groups : kinds_) end_run(groups, mesh_.cells.size());
}

void ObjStatements::end_run(const GroupsOfKind& groups, std::size_t cell) {
  if (!groups.open) return;
  CellRun& run = mesh_.groups[*groups.open].runs.back();
  run.count = cell - run.first;
}

void ObjStatements::switch_group(std::size_t kind, const std::string& name, std::size_t cell) {
  GroupsOfKind& groups = kinds_[kind];
  end_run(groups, cell);
  const auto [entry, fresh] = groups.by_name.try_emplace(name, mesh_.groups.size());
  if (fresh) mesh_.groups.push_back({static_cast<GroupKind>(kind), name, {}});
  mesh_.groups[entry->second].runs.push_back({cell, 0, sequence_});
  groups.open = entry->second;
}

/// Free-form curves and surfaces are written back after all vertices, where a relative index would be stale.
std::string ObjStatements::with_absolute_indices(const ObjStatement& statement,
                                                 std::size_t parameters) const {
  const char* where = statement.keyword.data();
  const std::size_t comment = std::min(statement.text.find('#'), statement.text.size());
  std::istringstream words(statement.text.substr(0, comment));
  std::string line(statement.keyword), word;
  for (std::size_t i = 0; i < parameters && words >> word; ++i) line += ' ' + word;
  while (words >> word) {
    std::istringstream indices(word);
    std::string index;
    for (std::size_t field = 0; std::getline(indices, index, '/'); ++field) {
      if (field > 1) file_.fail_on_line(where, "free-form surfaces with normals are not supported");
      std::int64_t value = 0;
      std::from_chars(index.data(), index.data() + index.size(), value);
      const auto defined = static_cast<std::int64_t>(field == 0 ? statement.vertices : statement.uvs);
      if (value < -defined)
        file_.fail_on_line(where, quote(word) + " counts back past the start of the file");
      line += (field == 0 ? ' ' : '/') + (value < 0 ? std::to_string(defined + value + 1) : index);
    }
  }
  return comment < statement.text.size() ? line + ' ' + statement.text.substr(comment) : line;
}

}  // namespace weft::io
