#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "io/formats.hpp"
#include "io/reshape.hpp"
#include "io/vtk/arrays.hpp"
#include "io/vtk/cells.hpp"
#include "io/vtk/xml.hpp"
#include "io/vtk/xml_output.hpp"
#include "io/vtk/xml_tags.hpp"

namespace weft::io {
namespace {

using Piece = VtuStorage::Piece;

/// The file's pieces, while the cells of each still have only its points. Otherwise one.
std::vector<Piece> pieces_of(const MeshData& mesh, Destination& to) {
  const std::vector<Piece>& pieces = mesh.origin.vtu.pieces;
  const Cells& cells = mesh.cells;
  Piece first{0, 0};
  bool fit = to.is_same_format && !pieces.empty();
  for (const Piece& piece : pieces) {
    fit = fit && piece.cells <= cells.size() - first.cells &&
          std::all_of(cells.corners.begin() + cells.extents.start(first.cells),
                      cells.corners.begin() + cells.extents.start(first.cells + piece.cells),
                      [&](Index vertex) { return vertex - first.vertices < piece.vertices; });
    first = {first.vertices + piece.vertices, first.cells + piece.cells};
  }
  const Piece whole{mesh.vertex_count(), cells.size()};
  if (fit && first == whole) return pieces;
  if (to.is_same_format && !pieces.empty())
    to.losses.emplace_back("the pieces no longer divide the numbering, so they became one");
  return {whole};
}

class VtuWriter {
 public:
  VtuWriter(const MeshData& mesh, Destination& to)
      : mesh_(mesh),
        to_(to),
        arrays_(lay_out_vtk(mesh, true, to)),
        out_(to,
             to.is_same_format && mesh.origin.encoding != Encoding::ascii ? mesh.origin.vtu : VtuStorage()) {}

  void write() {
    // From 2.3 on the version stands for another way to store polyhedra, which fewer programs read.
    version_ = to_.version.empty() ? "1.0"
               : has_polyhedra_    ? std::min<std::string>(to_.version, "2.2")
                                   : to_.version;
    text(fmt::format("<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" version=\"{}\"{}>\n",
                     xml_escape(version_), out_.root_attributes()));
    write_comments();
    text("<UnstructuredGrid>\n");
    if (!arrays_.on_mesh.empty()) {
      text("<FieldData>\n");
      for (const VtkArray& array : arrays_.on_mesh) write_array(array, 0, array.source->rows.size(), true);
      text("</FieldData>\n");
    }
    to_.writer.expect(mesh_.vertex_count() + mesh_.cells.size());
    types_ = vtk_type_numbers(mesh_.cells);
    if (swaps_hexahedron_edges(mesh_.cells, Format::vtu, version_))
      swap_hexahedron_edges(mesh_.cells, swapped_corners_ = mesh_.cells.corners);
    prepare_points();
    Piece first{0, 0};
    for (const Piece& piece : pieces_of(mesh_, to_)) {
      write_piece(first, piece);
      first = {first.vertices + piece.vertices, first.cells + piece.cells};
    }
    text("</UnstructuredGrid>\n");
    out_.finish();
    text("</VTKFile>\n");
  }

 private:
  void text(std::string_view text) { to_.writer.text(text); }
  const Values& keep(Values values) { return kept_.emplace_back(std::move(values)); }

  void write_comments() {
    for (const Note& note : mesh_.notes) {
      if (note.kind > Note::Kind::object_info) continue;
      // A comment has no escapes, and must not have two hyphens in a row.
      for (const std::string& line : lines_of(note.text)) {
        std::string safe = xml_escape(line, "<>");
        for (std::size_t at = 0; (at = safe.find("--", at)) != std::string::npos;) safe[at + 1] = '=';
        text("<!--" + safe + (safe.ends_with('-') ? " -->\n" : "-->\n"));
      }
    }
  }

  void write_array(const VtkArray& array, std::size_t first, std::size_t count, bool states_rows = false) {
    const Attribute& source = *array.source;
    const std::string attributes = array_attributes(array, states_rows ? std::optional(count) : std::nullopt);
    std::string children;
    for (const std::string& key : source.details.information)
      children += to_.is_same_format ? key + '\n' : "";

    const std::size_t start = source.rows.start(first), numbers = source.rows.start(first + count) - start;
    const char* values = static_cast<const char*>(data_of(source.values)) + start * size_of(source.type());
    XmlOutput::Array stored{
        attributes, children, source.role == Role::text ? ScalarType::int8 : source.type(),
        values,     numbers,  array.components()};
    if (is_bit_array(source) && to_.encoding != Encoding::ascii) {
      const Values& packed = keep(pack_bits({reinterpret_cast<const std::uint8_t*>(values), numbers}));
      stored.values = data_of(packed);
      stored.count = count_of(packed);
    }
    out_.write(stored);
  }

  void write_data(std::string_view element, const std::vector<VtkArray>& arrays, std::size_t first,
                  std::size_t count) {
    if (arrays.empty()) return;
    text(fmt::format("<{}{}>\n", element, usage_attributes(arrays)));
    for (const VtkArray& array : arrays) write_array(array, first, count);
    text(fmt::format("</{}>\n", element));
  }

  void prepare_points() {
    const ScalarType declared = position_type(mesh_, to_);
    points_ = {points_attributes(declared), "", ScalarType::float64, mesh_.coordinates.data(), 0, 3};
    if (to_.encoding == Encoding::ascii || declared == ScalarType::float64) return;
    points_.type = declared;
    points_.values =
        data_of(keep(exactly_as(to_.writer.cpu(), mesh_.coordinates, declared).value_or(Values())));
  }

  /// As Int32 where that is enough, since then they are stored as they are and all programs read them.
  void write_indices(std::string_view name, std::span<const Index> indices, std::size_t highest) {
    const ScalarType type =
        highest <= std::numeric_limits<std::int32_t>::max() ? ScalarType::int32 : ScalarType::uint32;
    out_.write({fmt::format(R"( type="{}" Name="{}")", vtu_type_name(type), name), "", type, indices.data(),
                indices.size(), 12});
  }

  void write_faces(const Piece& first, const Piece& piece) {
    HostVector<Index> lists;
    HostVector<std::int64_t> ends(piece.cells, -1);
    for (std::size_t cell = 0; cell < piece.cells; ++cell) {
      if (mesh_.cells.type(first.cells + cell) != CellType::polyhedron) continue;
      append_face_list(mesh_, first.cells + cell, lists, first.vertices);
      ends[cell] = static_cast<std::int64_t>(lists.size());
    }
    // VTK's reader of .pvtu files loses all faces after a piece that has none, so that gets an empty list.
    if (piece.cells > 0 && !has_polyhedra_) {
      lists = {0};
      ends[0] = 1;
    }
    if (lists.empty()) return;
    write_indices("faces", std::get<HostVector<Index>>(keep(std::move(lists))), piece.vertices);
    out_.write({R"( type="Int64" Name="faceoffsets")", "", ScalarType::int64, data_of(keep(std::move(ends))),
                piece.cells});
  }

  void write_cells(const Piece& first, const Piece& piece) {
    const Cells& cells = mesh_.cells;
    const std::size_t start = cells.extents.start(first.cells),
                      count = cells.extents.start(first.cells + piece.cells) - start;
    std::span<const Index> corners = cells.corners;
    corners = (swapped_corners_.empty() ? corners : swapped_corners_).subspan(start, count);
    if (first.vertices > 0) {
      HostVector<Index> local(corners.begin(), corners.end());
      for (Index& vertex : local) vertex -= first.vertices;
      corners = std::get<HostVector<Index>>(keep(std::move(local)));
    }
    HostVector<Index> ends(piece.cells);
    for_each(to_.writer.cpu(), ends.size(),
             [&](std::size_t cell) { ends[cell] = cells.extents.start(first.cells + cell + 1) - start; });
    write_indices("connectivity", corners, piece.vertices);
    write_indices("offsets", std::get<HostVector<Index>>(keep(std::move(ends))), count);
    out_.write({R"( type="UInt8" Name="types")", "", ScalarType::uint8, types_.data() + first.cells,
                piece.cells, 24});
    if (find(mesh_.cell_attributes, Role::faces) != nullptr) write_faces(first, piece);
  }

  void write_piece(const Piece& first, const Piece& piece) {
    text(fmt::format("<Piece NumberOfPoints=\"{}\" NumberOfCells=\"{}\">\n", piece.vertices, piece.cells));
    write_data("PointData", arrays_.on_points, first.vertices, piece.vertices);
    write_data("CellData", arrays_.on_cells, first.cells, piece.cells);
    text("<Points>\n");
    XmlOutput::Array points = points_;
    points.values = static_cast<const char*>(points.values) + 3 * first.vertices * size_of(points.type);
    points.count = 3 * piece.vertices;
    out_.write(points);
    text("</Points>\n<Cells>\n");
    write_cells(first, piece);
    text("</Cells>\n</Piece>\n");
  }

  const MeshData& mesh_;
  Destination& to_;
  const VtkArrays arrays_;
  XmlOutput out_;
  const bool has_polyhedra_ = mesh_.cells.count(CellType::polyhedron) > 0;
  std::string version_;
  XmlOutput::Array points_{};
  HostVector<std::uint8_t> types_;
  HostVector<Index> swapped_corners_;
  std::deque<Values> kept_;
};

}  // namespace

void write_vtu(const MeshData& mesh, Destination& to) { VtuWriter(mesh, to).write(); }

}  // namespace weft::io
