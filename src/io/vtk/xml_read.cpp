#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/formats.hpp"
#include "io/in_order.hpp"
#include "io/reshape.hpp"
#include "io/vtk/arrays.hpp"
#include "io/vtk/xml_arrays.hpp"

namespace weft::io {
namespace {

bool is_array(pugi::xml_node node) {
  return node.name() == std::string_view("DataArray") || node.name() == std::string_view("Array");
}

/// The attributes of all pieces, joined by name. One that a piece lacks has empty rows there.
class JoinedAttributes {
 public:
  explicit JoinedAttributes(std::vector<Attribute>& whole) : whole_(whole) {}

  /// How many arrays there are, less those of the piece that has fewest.
  std::size_t most_missing() const { return whole_.size() - std::min(whole_.size(), fewest_); }
  void end_piece(std::size_t arrays) { fewest_ = std::min(fewest_, arrays); }

  /// False if the pieces differ in its type.
  bool add(Attribute part, std::size_t first) {
    const auto [entry, is_new] =
        position_.try_emplace({part.name, copies_[{part.name, first}]++}, whole_.size());
    if (is_new && first == 0) return whole_.push_back(std::move(part)), true;
    Attribute& whole = is_new ? whole_.emplace_back(part.empty_copy()) : whole_[entry->second];
    if (whole.type() != part.type() || whole.role != part.role) return false;
    whole.rows.add(first - whole.rows.size(), 0);
    whole.rows.append(part.rows);
    std::visit([&]<class V>(V& values) { append(values, std::get<V>(part.values), 1); }, whole.values);
    return true;
  }

  void finish(std::size_t items) {
    for (Attribute& attribute : whole_) attribute.rows.add(items - attribute.rows.size(), 0);
  }

 private:
  std::vector<Attribute>& whole_;
  std::map<std::pair<std::string, std::size_t>, std::size_t> position_, copies_;
  std::size_t fewest_ = max_count;
};

class VtuReader {
 public:
  VtuReader(const Cpu& cpu, InputFile& file)
      : cpu_(cpu), xml_(file), arrays_(cpu, file, xml_, mesh_.origin) {}

  MeshData read() {
    const pugi::xml_node root = xml_.document().document_element(), grid = root.child("UnstructuredGrid");
    if (root.name() != std::string_view("VTKFile")) xml_.fail(root, quote(root.name()) + " is not 'VTKFile'");
    if (grid.empty())
      xml_.fail(root, "the file's type is " + quote(root.attribute("type").value()) +
                          ", and Weft reads 'UnstructuredGrid'");
    mesh_.origin.version = root.attribute("version").as_string("0.1");
    for (const pugi::xml_node parent : {root.parent(), root})
      for (const pugi::xml_node child : parent)
        if (child.type() == pugi::node_comment) mesh_.notes.push_back({Note::Kind::comment, child.value()});
    read_field_data(grid);
    for (const pugi::xml_node piece : grid.children("Piece")) read_piece(piece);
    if (mesh_.origin.vtu.pieces.size() < 2) mesh_.origin.vtu.pieces.clear();
    point_data_.finish(mesh_.vertex_count());
    cell_data_.finish(mesh_.cells.size());
    faces_.move_to(mesh_);
    if (swaps_hexahedron_edges(mesh_.cells, Format::vtu, mesh_.origin.version))
      swap_hexahedron_edges(mesh_.cells, mesh_.cells.corners);
    interpret_vtk_arrays(mesh_);
    return std::move(mesh_);
  }

 private:
  void read_field_data(pugi::xml_node parent) {
    for (const pugi::xml_node field : parent.children("FieldData"))
      for (const pugi::xml_node array : field) {
        if (!is_array(array)) continue;
        Attribute column = arrays_.attribute(array, xml_.count(array, "NumberOfTuples"));
        Table& table = mesh_.tables.emplace_back(Table{column.name, column.rows.size(), {}});
        table.columns.push_back(std::move(column));
      }
  }

  void read_attributes(pugi::xml_node piece, const char* name, JoinedAttributes& joined, std::size_t first,
                       std::size_t count) {
    constexpr std::size_t most_missing = 256;  // each takes memory in the pieces that lack it
    std::size_t arrays = 0;
    for (const pugi::xml_node data : piece.children(name))
      for (const pugi::xml_node array : data) {
        if (!is_array(array)) continue;
        Attribute attribute = arrays_.attribute(array, count);
        for (const std::string_view usage : vtk_usages)
          if (attribute.details.usage.empty() && !attribute.name.empty() &&
              attribute.name == data.attribute(std::string(usage).c_str()).value())
            attribute.details.usage = usage;
        if (!joined.add(std::move(attribute), first))
          xml_.fail(array, "this array has another type than in the pieces before");
        ++arrays;
      }
    if (count > 0) joined.end_piece(arrays);
    if (joined.most_missing() > most_missing)
      xml_.fail(piece,
                fmt::format("a piece lacks more arrays of the others than the limit of {}", most_missing));
  }

  std::size_t size_of_piece(pugi::xml_node piece, const char* attribute, std::size_t before) const {
    const std::optional<std::uint64_t> size = xml_.count(piece, attribute);
    if (!size) xml_.fail(piece, fmt::format("the piece has no {}", attribute));
    if (*size > max_count - before)
      xml_.fail(piece, fmt::format("{} is '{}', which passes the limit of {}", attribute, *size, max_count));
    return *size;
  }

  void read_piece(pugi::xml_node piece) {
    const std::size_t first_point = mesh_.vertex_count(), first_cell = mesh_.cells.size();
    const std::size_t points = size_of_piece(piece, "NumberOfPoints", first_point),
                      cells = size_of_piece(piece, "NumberOfCells", first_cell);
    if (points > 0) read_points(piece, points);
    if (cells > 0)
      read_cells(piece.child("Cells").empty() ? piece : piece.child("Cells"), cells, first_point);
    read_attributes(piece, "PointData", point_data_, first_point, points);
    read_attributes(piece, "CellData", cell_data_, first_cell, cells);
    read_field_data(piece);
    mesh_.origin.vtu.pieces.push_back({points, cells});
  }

  void read_points(pugi::xml_node piece, std::size_t count) {
    const pugi::xml_node array = piece.child("Points").find_child(is_array);
    if (array.empty() || xml_.count(array, "NumberOfComponents") != 3)
      xml_.fail(piece, "the piece has no 'Points' with 3 components");
    HostVector<double> coordinates = to_coordinates(
        cpu_, arrays_.numbers(array, 3 * count, ScalarType::float64), arrays_.failure_in(array));
    const ScalarType type = arrays_.type_of(array);
    mesh_.origin.coordinate_type =
        mesh_.coordinates.empty() || mesh_.origin.coordinate_type == type ? type : ScalarType::float64;
    if (mesh_.coordinates.empty())
      mesh_.coordinates = std::move(coordinates);
    else
      append(mesh_.coordinates, coordinates, 1);
  }

  pugi::xml_node named(pugi::xml_node parent, const char* name) const {
    const pugi::xml_node array = parent.find_child_by_attribute("Name", name);
    if (array.empty()) xml_.fail(parent, fmt::format("the cells have no array '{}'", name));
    return array;
  }

  HostVector<Index> indices(pugi::xml_node parent, const char* name, std::optional<std::uint64_t> count,
                            std::size_t limit = max_count) {
    return arrays_.indices(named(parent, name), count, limit);
  }

  Extents extents(pugi::xml_node parent, const char* name, std::optional<std::uint64_t> count) {
    return extents_from_ends(indices(parent, name, count), arrays_.failure_in(named(parent, name)));
  }

  void read_cells(pugi::xml_node parent, std::size_t count, std::size_t first_point) {
    Cells cells;
    cells.extents = extents(parent, "offsets", count);
    if (cells.extents.total() > max_count - mesh_.cells.corners.size())
      xml_.fail(parent, fmt::format("more corners than the limit of {}", max_count));
    cells.corners =
        indices(parent, "connectivity", cells.extents.total(), mesh_.vertex_count() - first_point);
    assign_vtk_types(cells, indices(parent, "types", count), arrays_.failure_in(named(parent, "types")));
    if (cells.count(CellType::polyhedron) > 0) read_faces(parent, cells);
    for (std::size_t c = 0; first_point > 0 && c < cells.corners.size(); ++c) cells.corners[c] += first_point;
    if (mesh_.cells.size() == 0)
      mesh_.cells = std::move(cells);
    else
      mesh_.cells.append(cells);
  }

  /// Since version 2.3 the faces are cells of their own, which each polyhedron lists.
  Cells shared_face_lists(pugi::xml_node parent, const Cells& cells) {
    Cells faces, chosen, lists;
    faces.extents = extents(parent, "face_offsets", std::nullopt);
    faces.corners = indices(parent, "face_connectivity", faces.extents.total());
    chosen.extents = extents(parent, "polyhedron_offsets", cells.size());
    chosen.corners = indices(parent, "polyhedron_to_faces", chosen.extents.total(), faces.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      lists.corners.push_back(chosen[cell].size());
      for (const Index face : chosen[cell]) {
        lists.corners.push_back(faces[face].size());
        lists.corners.insert(lists.corners.end(), faces[face].begin(), faces[face].end());
        if (lists.corners.size() > 16 * (faces.corners.size() + chosen.corners.size() + cells.size()))
          xml_.fail(parent, "faces are shared by far more than two polyhedra");
      }
      lists.extents.add(lists.corners.size() - lists.extents.total());
    }
    return lists;
  }

  /// Before that, each polyhedron has the end of its list, and other cells have -1.
  Cells own_face_lists(pugi::xml_node parent, const Cells& cells) {
    const pugi::xml_node array = named(parent, "faceoffsets");
    HostVector<double> ends = as_doubles(arrays_.numbers(array, cells.size()));
    for (std::size_t cell = 0; cell < ends.size(); ++cell)
      if (cells.type(cell) != CellType::polyhedron) ends[cell] = cell == 0 ? 0 : ends[cell - 1];
    Cells lists;
    lists.extents = extents_from_ends(to_indices(cpu_, std::move(ends), max_count, arrays_.failure_in(array)),
                                      arrays_.failure_in(array));
    lists.corners = indices(parent, "faces", lists.extents.total());
    return lists;
  }

  void read_faces(pugi::xml_node parent, const Cells& cells) {
    const bool are_shared = !parent.find_child_by_attribute("Name", "face_connectivity").empty();
    const Cells lists = are_shared ? shared_face_lists(parent, cells) : own_face_lists(parent, cells);
    for (const CellBlock& block : cells.blocks)
      for (std::size_t cell = block.first; block.type == CellType::polyhedron && cell < block.end(); ++cell)
        if (!faces_.add(mesh_.cells.size() + cell, cells[cell], lists[cell]))
          xml_.fail(
              parent,
              fmt::format("the faces of polyhedron {} do not add up, or have a point that it has not", cell));
  }

  Cpu cpu_;
  MeshData mesh_;
  VtkXml xml_;
  XmlArrays arrays_;
  JoinedAttributes point_data_{mesh_.vertex_attributes}, cell_data_{mesh_.cell_attributes};
  PolyhedronFaces faces_;
};

}  // namespace

MeshData read_vtu(const Cpu& cpu, InputFile& file) { return VtuReader(cpu, file).read(); }

}  // namespace weft::io
