#include <strings.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "io/formats.hpp"
#include "io/ply/body.hpp"
#include "io/ply/format.hpp"
#include "io/reshape.hpp"
#include "io/scanner.hpp"

namespace weft::io {
namespace {

/// The type that the file gave all of x, y and z, or else double.
ScalarType coordinate_type(const PlyElement& vertices) {
  std::vector<ScalarType> types;
  for (const PlyProperty& property : vertices.properties)
    if (property.use == PlyProperty::Use::coordinate) types.push_back(property.type);
  return std::ranges::min(types) == std::ranges::max(types) ? types[0] : ScalarType::float64;
}

/// Makes an attribute of the items from `first` on into one of all `total` items.
void widen(Attribute& attribute, std::size_t first, std::size_t count, std::size_t total) {
  if (count == total) return;
  HostVector<Index> row_of(total, no_row);
  for (std::size_t item = 0; item < count; ++item) row_of[first + item] = attribute.row(item);
  attribute.row_of = std::move(row_of);
}

/// Turns a list on each cell into rows for its corners, if it is one of the known lists and its lengths fit.
bool convert_to_corners(Attribute& column, const Extents& cells) {
  const auto* list = std::ranges::find(ply_corner_lists, column.name, &PlyCornerList::property);
  if (list == ply_corner_lists.end() || !column.is_list || column.rows.total() == 0) return false;
  for (std::size_t cell = 0; cell < cells.size(); ++cell)
    if (column.length(cell) != 0 && column.length(cell) != list->width * cells.length(cell)) return false;

  Attribute corners(std::string(list->name), std::move(column.values), list->width, list->role);
  if (corners.rows.size() < cells.total())
    for (std::size_t cell = 0, row = 0; cell < cells.size(); ++cell)
      for (std::size_t corner = 0; corner < cells.length(cell); ++corner)
        corners.row_of.push_back(column.length(cell) == 0 ? no_row : static_cast<Index>(row++));
  column = std::move(corners);
  return true;
}

void add_cells(MeshData& mesh, PlyElement& element, std::size_t all_cells, std::size_t all_corners) {
  Attribute& ids = element.columns[0];
  if (element.cell_type == CellType::polygon) mesh.origin.corner_list_name = ids.name;
  Cells cells(element.cell_type, std::move(std::get<HostVector<Index>>(ids.values)), std::move(ids.rows));
  for (Attribute& column : std::span(element.columns).subspan(1)) {
    if (convert_to_corners(column, cells.extents)) {
      widen(column, mesh.cells.corners.size(), cells.corners.size(), all_corners);
      mesh.corner_attributes.push_back(std::move(column));
    } else {
      widen(column, mesh.cells.size(), cells.size(), all_cells);
      mesh.cell_attributes.push_back(std::move(column));
    }
  }
  if (mesh.cells.size() == 0)
    mesh.cells = std::move(cells);
  else
    mesh.cells.append(cells);
}

std::string rest_of(std::istream& words) {
  std::string rest;
  std::getline(words, rest);
  return std::string(trim(rest));
}

/// A face's number is its cell's only if the faces come first.
void disown_face_numbers(PlyHeader& header) {
  const auto first = std::ranges::find(header.elements, PlyElement::Holds::cells, &PlyElement::holds);
  if (first != header.elements.end() && first->cell_type == CellType::polygon) return;
  for (PlyElement& element : header.elements)
    for (Attribute& column : element.columns)
      column.role = column.role == Role::cell_number ? Role::other : column.role;
}

void extract_links(MeshData& mesh) {
  std::erase_if(mesh.notes, [&](const Note& note) {
    std::istringstream words(note.text);
    std::string first;
    words >> first;
    const auto* found = std::ranges::find_if(
        ply_link_words, [&](const char* word) { return strcasecmp(first.c_str(), word) == 0; });
    if (note.kind != Note::Kind::comment || found == ply_link_words.end()) return false;
    mesh.links.push_back({static_cast<Link::Kind>(found - ply_link_words.begin()), rest_of(words)});
    return true;
  });
}

/// Turns the cell properties that stand for groups of one kind, and their comments, back into groups.
void extract_groups(MeshData& mesh, GroupKind kind) {
  std::vector<Group> groups;
  const auto take_name = [&](const Note& note) {
    std::istringstream words(note.text);
    std::string word, kind_name;
    std::size_t number = 0;
    const bool is_next = words >> word >> kind_name >> number && word == ply_group_word &&
                         kind_name == name_of(kind) && number == groups.size();
    if (is_next) groups.push_back({kind, percent_unescape(rest_of(words)), {}});
    return is_next;
  };
  std::vector<Note> other_notes;
  std::ranges::remove_copy_if(mesh.notes, std::back_inserter(other_notes), take_name);
  if (groups.empty()) return;

  std::set<std::string> names{layer_name(name_of(kind), 0)};
  while (find(mesh.cell_attributes, layer_name(name_of(kind), names.size())) != nullptr)
    names.insert(layer_name(name_of(kind), names.size()));
  const auto is_label = [&](const Attribute& a) {
    return names.contains(a.name) && a.type() == ScalarType::int32 && !a.is_list;
  };
  std::vector<const Attribute*> layers;
  for (const Attribute& attribute : mesh.cell_attributes)
    if (is_label(attribute)) layers.push_back(&attribute);
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell)
    for (const Attribute* layer : layers)
      for (const std::int32_t label : layer->numbers<std::int32_t>(cell)) {
        if (label == -1) continue;
        if (label < 0 || std::cmp_greater_equal(label, groups.size()))
          return;  // another program has changed it: it is plain data now
        Group& group = groups[label];
        if (group.runs.empty() || group.runs.back().end() <= cell) group.add(cell);
      }
  mesh.notes = std::move(other_notes);
  std::erase_if(mesh.cell_attributes, is_label);
  mesh.groups.insert(mesh.groups.end(), groups.begin(), groups.end());
}

}  // namespace

MeshData read_ply(const Cpu& cpu, InputFile& file) {
  PlyHeader header = read_ply_header(file);
  (header.encoding == Encoding::ascii ? read_ply_ascii : read_ply_binary)(cpu, file, header);

  std::size_t cells = 0, corners = 0;
  for (const PlyElement& element : header.elements) {
    if (element.holds != PlyElement::Holds::cells) continue;
    cells += element.count;
    corners += element.columns[0].rows.total();
  }
  if (std::max(cells, corners) > max_count)
    file.fail("more cells or corners than the limit of " + std::to_string(max_count));

  disown_face_numbers(header);
  MeshData mesh;
  mesh.origin.encoding = header.encoding;
  for (PlyElement& element : header.elements) {
    if (element.holds == PlyElement::Holds::vertices) {
      mesh.origin.coordinate_type = coordinate_type(element);
      mesh.coordinates = std::move(std::get<HostVector<double>>(element.columns[0].values));
      element.columns.erase(element.columns.begin());
      mesh.vertex_attributes = std::move(element.columns);
    } else if (element.holds == PlyElement::Holds::cells) {
      add_cells(mesh, element, cells, corners);
    } else {
      mesh.tables.push_back({element.name, element.count, std::move(element.columns)});
    }
  }
  mesh.notes = std::move(header.notes);
  extract_links(mesh);
  for (const GroupKind kind : group_kinds) extract_groups(mesh, kind);
  return mesh;
}

}  // namespace weft::io
