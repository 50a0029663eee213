#include "mesh/references.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <limits>
#include <set>
#include <sstream>
#include <utility>

namespace weft::detail {
namespace {

using Words = std::vector<std::string>;

std::string keyword_of(const Note& note) { return note.text.substr(0, note.text.find_first_of(" \t\r\n")); }

/// Whether a note that is not a comment has numbers that its keyword does not explain.
bool may_refer(const Note& note) {
  static const std::set<std::string> harmless{
      // OBJ: display state, and free-form geometry in parameter space
      "bevel", "bmat", "c_interp", "call", "con", "csh", "cstype", "ctech", "curv2", "d_interp", "deg",
      "hole", "lod", "maplib", "mg", "parm", "scrv", "shadow_obj", "sp", "stech", "step", "trace_obj", "trim",
      "usemap", "vp",
      // MSH
      "InterpolationScheme", "Parametrizations",
      // MEDIT
      "AngleOfCornerBound", "BezierBasis", "BoundingBox", "Geometry", "Identifier", "Iterations",
      "ReferenceStrings", "Time"};
  const std::string keyword = keyword_of(note);
  return note.kind >= Note::Kind::obj_statement && !harmless.contains(keyword) &&
         !keyword.ends_with("Ordering") &&
         note.text.find_first_of("0123456789", keyword.size()) != std::string::npos;
}

/// Maps the number that `word` starts with. False if it is none, or is out of range.
bool renumber_word(std::string& word, std::span<const Index> new_of_old, std::size_t base) {
  std::size_t number = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || number - base >= new_of_old.size()) return false;
  word = std::to_string(new_of_old[number - base] + base) + stop;
  return true;
}

/// Free-form curves and surfaces, and the tags of subdivision surfaces: "t crease 2/1/0 4 5 1.5".
bool renumber_statement(Note& note, const NewNumbers& numbers) {
  std::istringstream line(note.text);
  Words words(std::istream_iterator<std::string>(line), {});
  const bool is_tag = words.size() > 3 && words[0] == "t";
  std::size_t first = 3, count = 0;
  if (is_tag && (words[1] == "crease" || words[1] == "corner" || words[1] == "hole")) {
    std::from_chars(words[2].data(), words[2].data() + words[2].size(), count);
  } else if (words[0] == "curv" || words[0] == "surf") {
    first = words[0] == "curv" ? 3 : 5;
    count = words.size();
  } else {
    return is_tag && words[1] == "interpolateboundary";
  }
  for (std::size_t w = first; w < words.size() && w - first < count && words[w][0] != '#'; ++w)
    if (!renumber_word(words[w], words[1] == "hole" ? numbers.of_cell : numbers.of_vertex, is_tag ? 0 : 1))
      return false;
  note.text = words[0];
  for (const std::string& word : std::span(words).subspan(1)) note.text += ' ' + word;
  return true;
}

/// ZBrush keeps a colour for each vertex, in order, as eight digits in comments that start "#MRGB".
void renumber_polypaint(std::vector<Note>& notes, std::span<const Index> new_of_old) {
  constexpr std::string_view lead = "MRGB ";
  constexpr std::size_t digits = 8;
  std::vector<std::string*> lines;
  std::string before;
  for (Note& note : notes)
    if (note.kind == Note::Kind::comment && note.text.starts_with(lead)) {
      lines.push_back(&note.text);
      before += note.text.substr(lead.size());
    }
  if (before.size() != digits * new_of_old.size()) return;
  std::string after = before;
  for (std::size_t v = 0; v < new_of_old.size(); ++v)
    before.copy(&after[digits * new_of_old[v]], digits, digits * v);
  std::size_t done = 0;
  for (std::string* line : lines)
    done += after.copy(line->data() + lead.size(), line->size() - lead.size(), done);
}

/// Turns the notes that `is_stale` picks into comments.
template <class IsStale>
void disarm(std::vector<Note>& notes, Words& report, const IsStale& is_stale) {
  std::set<std::string> keywords;
  for (Note& note : notes)
    if (may_refer(note) && is_stale(note)) {
      keywords.insert(keyword_of(note));
      note.kind = Note::Kind::comment;
    }
  for (const std::string& keyword : keywords)
    report.push_back("'" + keyword + "' may hold old vertex or cell numbers, so it became a comment");
}

void renumber_values(Attribute& attribute, std::span<const Index> new_of_old) {
  HostVector<std::int64_t> wide;
  const auto renumber = [&]<class T>(HostVector<T>& values) {
    if constexpr (std::is_integral_v<T>) {
      const auto mapped = [&](T n) {
        return static_cast<std::uint64_t>(n) < new_of_old.size() ? new_of_old[n]
                                                                 : static_cast<std::int64_t>(n);
      };
      if (new_of_old.size() <= static_cast<std::uint64_t>(std::numeric_limits<T>::max()))
        std::ranges::transform(values, values.begin(), mapped);
      else
        std::ranges::transform(values, std::back_inserter(wide), mapped);
    }
  };
  std::visit(renumber, attribute.values);
  if (!wide.empty()) attribute.values = std::move(wide);
}

/// Whole numbers with a name such as "neighbor_indices".
bool looks_like_references(const Attribute& attribute) {
  if (attribute.role != Role::other || attribute.type() >= ScalarType::float32) return false;
  std::string name = attribute.name;
  for (char& c : name) c |= 'a' - 'A';
  return name.starts_with("face") ||
         std::ranges::any_of(
             std::array{"indices", "neighbo", "adjacen", "connectiv", "parent", "vertex", "vertices"},
             [&](const char* part) { return name.contains(part); });
}

std::vector<std::vector<Attribute>*> all_attribute_lists(MeshData& mesh) {
  std::vector lists{&mesh.vertex_attributes, &mesh.cell_attributes, &mesh.corner_attributes};
  for (Table& table : mesh.tables) lists.push_back(&table.columns);
  return lists;
}

}  // namespace

Words renumber_references(MeshData& mesh, const NewNumbers& numbers) {
  Words report;
  for (std::vector<Attribute>* list : all_attribute_lists(mesh))
    for (Attribute& attribute : *list) {
      if (holds_references(attribute))
        renumber_values(attribute,
                        attribute.role == Role::vertex_number ? numbers.of_vertex : numbers.of_cell);
      if (looks_like_references(attribute))
        report.push_back("the values of '" + attribute.name +
                         "' are as they were: if they number vertices or cells, it is in the old order");
    }
  for (const Table& table : mesh.tables)
    if (table.size > 3 && (table.size == mesh.vertex_count() || table.size == mesh.cells.size()) &&
        std::ranges::none_of(table.columns, holds_references))
      report.push_back("the rows of '" + table.name +
                       "' are as they were: if they belong to vertices or cells, it is in the old order");
  renumber_polypaint(mesh.notes, numbers.of_vertex);
  disarm(mesh.notes, report, [&](Note& note) {
    return note.kind != Note::Kind::obj_statement || !renumber_statement(note, numbers);
  });
  return report;
}

Words drop_references(MeshData& mesh) {
  Words report;
  const auto say = [&](bool drop, const std::string& name) {
    if (drop)
      report.push_back("'" + name +
                       "' holds vertex or cell numbers that no longer apply, so it was left out");
    return drop;
  };
  std::erase_if(mesh.tables, [&](const Table& t) {
    return say(std::ranges::any_of(t.columns, holds_references), t.name);
  });
  for (std::vector<Attribute>* list : all_attribute_lists(mesh))
    std::erase_if(*list, [&](const Attribute& a) { return say(holds_references(a), a.name); });
  disarm(mesh.notes, report, [](const Note&) { return true; });
  return report;
}

}  // namespace weft::detail
