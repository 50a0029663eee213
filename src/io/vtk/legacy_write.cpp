#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "io/escape.hpp"
#include "io/formats.hpp"
#include "io/number_writer.hpp"
#include "io/reshape.hpp"
#include "io/vtk/arrays.hpp"
#include "io/vtk/cells.hpp"
#include "io/vtk/legacy_format.hpp"

namespace weft::io {
namespace {

std::string as_word(std::string_view text) { return percent_escape(text, " \t\"%"); }

/// A position in `polydata_sections`, or the end.
std::size_t polydata_section_of(CellType type) {
  return is_point(type)                     ? 0
         : is_line(type)                    ? 1
         : is_face(type)                    ? 2
         : type == CellType::triangle_strip ? 3
                                            : 4;
}

/// Polydata numbers its cells by section, and has only some types.
bool fits_polydata(const Cells& cells) {
  return std::ranges::is_sorted(cells.blocks, {},
                                [](const CellBlock& block) { return polydata_section_of(block.type); }) &&
         (cells.blocks.empty() || polydata_section_of(cells.blocks.back().type) < polydata_sections.size());
}

class LegacyWriter {
 public:
  LegacyWriter(const MeshData& mesh, Destination& to)
      : mesh_(mesh),
        to_(to),
        is_polydata_(to.is_same_format && mesh.origin.is_polydata && fits_polydata(mesh.cells)),
        // meshio, which reads no polydata, fails on the keywords for normals and texture coordinates.
        arrays_(lay_out_vtk(mesh, is_polydata_, to)) {}

  void write() {
    if (to_.encoding == Encoding::binary) to_.encoding = Encoding::binary_big_endian;  // the only binary form
    if (std::max(mesh_.vertex_count(), mesh_.cells.corners.size() + mesh_.cells.size()) >
        std::numeric_limits<int>::max())
      throw ArgumentError("the mesh is too large for legacy VTK: write .vtu");
    const std::string title = one_line(mesh_.origin.title.substr(0, 255));
    text(fmt::format("# vtk DataFile Version {}\n{}\n{}\nDATASET {}\n", to_.version,
                     title.empty() ? "vtk output" : title, is_text() ? "ASCII" : "BINARY",
                     is_polydata_ ? "POLYDATA" : "UNSTRUCTURED_GRID"));
    to_.writer.expect(mesh_.vertex_count() + 2 * mesh_.cells.size());
    write_points();
    is_polydata_ ? write_polydata() : write_grid();
    write_field(arrays_.on_mesh, [](const VtkArray& array) { return array.usage != lookup_table_usage; });
    write_data("CELL_DATA", arrays_.on_cells, mesh_.cells.size());
    write_data("POINT_DATA", arrays_.on_points, mesh_.vertex_count());
    to_.leave_out_comments(mesh_);
  }

 private:
  bool is_text() const { return to_.encoding == Encoding::ascii; }
  void text(std::string_view text) { to_.writer.text(text); }
  static std::string_view type_name(ScalarType type) {
    return vtk_legacy_types.at(static_cast<std::size_t>(type));
  }

  template <class Body>
  void records(std::size_t count, const Body& body) {
    write_records(to_, count, body);
    if (!is_text()) text("\n");
  }
  void numbers(const Values& values, std::size_t width) {
    write_values(to_, type_of(values), data_of(values), count_of(values), width);
    if (!is_text()) text("\n");
  }

  void write_points() {
    const ScalarType type = position_type(mesh_, to_);
    text(fmt::format("POINTS {} {}\n", mesh_.vertex_count(), type_name(type)));
    if (!is_text() && type != ScalarType::float64)
      return numbers(exactly_as(to_.writer.cpu(), mesh_.coordinates, type).value_or(Values()), 3);
    write_values(to_, ScalarType::float64, mesh_.coordinates.data(), mesh_.coordinates.size(), 3);
    if (!is_text()) text("\n");
  }

  void write_cell_list(std::string_view keyword, const Cells& cells, std::size_t first, std::size_t count) {
    const std::size_t start = cells.extents.start(first),
                      corners = cells.extents.start(first + count) - start;
    if (to_.version < "5") {
      text(fmt::format("{} {} {}\n", keyword, count, count + corners));
      return records(count, [&](auto& out, std::size_t i) {
        const std::span<const Index> vertices = cells[first + i];
        out.put(static_cast<Index>(vertices.size()));
        out.put_each(vertices);
      });
    }
    text(fmt::format("{} {} {}\nOFFSETS vtktypeint64\n", keyword, count + 1, corners));
    records(count + 1, [&](auto& out, std::size_t i) {
      out.put(std::uint64_t{cells.extents.start(first + i) - start});
    });
    text("CONNECTIVITY vtktypeint64\n");
    records(count, [&](auto& out, std::size_t i) {
      out.put_each(cells[first + i], [](std::uint64_t vertex) { return vertex; });
      if (cells[first + i].empty()) out.word("");
    });
  }

  void write_polydata() {
    std::array<std::size_t, polydata_sections.size()> counts{};
    for (const CellBlock& block : mesh_.cells.blocks)
      counts.at(polydata_section_of(block.type)) += block.count;
    for (std::size_t s = 0, first = 0; s < counts.size(); first += counts[s++])
      if (counts[s] > 0) write_cell_list(polydata_sections[s].keyword, mesh_.cells, first, counts[s]);
  }

  void write_grid() {
    std::optional<Cells> swapped;
    if (swaps_hexahedron_edges(mesh_.cells, Format::vtk, to_.version))
      swap_hexahedron_edges(mesh_.cells, swapped.emplace(mesh_.cells).corners);
    const Cells& cells = swapped ? *swapped : mesh_.cells;
    const bool has_polyhedra = cells.count(CellType::polyhedron) > 0;
    Cells with_faces;
    for (std::size_t cell = 0; has_polyhedra && cell < cells.size(); ++cell) {
      if (cells.type(cell) == CellType::polyhedron)
        append_face_list(mesh_, cell, with_faces.corners);
      else
        with_faces.corners.insert(with_faces.corners.end(), cells[cell].begin(), cells[cell].end());
      with_faces.extents.add(with_faces.corners.size() - with_faces.extents.total());
    }
    write_cell_list("CELLS", has_polyhedra ? with_faces : cells, 0, cells.size());
    text(fmt::format("CELL_TYPES {}\n", cells.size()));
    const HostVector<std::uint8_t> types = vtk_type_numbers(cells);
    if (is_text()) return write_values(to_, ScalarType::uint8, types.data(), types.size(), 1);
    write_swapped<int>(to_.writer, types.data(), types.size());
    text("\n");
  }

  static std::string_view type_name(const Attribute& array) {
    if (array.role == Role::text) return "string";
    if (array.details.stored_as == "bit" && array.type() == ScalarType::uint8) return "bit";
    return array.details.stored_as == "vtkIdType" && array.type() == ScalarType::int32
               ? "vtkIdType"
               : type_name(array.type());
  }

  void write_strings(const HostVector<std::uint8_t>& bytes) {
    std::string all;
    for (auto start = bytes.begin(); start < bytes.end();) {
      const std::string string(start, std::find(start, bytes.end(), 0));
      start += std::min<std::ptrdiff_t>(string.size() + 1, bytes.end() - start);
      const int kind = string.size() < 1 << 6    ? 3
                       : string.size() < 1 << 14 ? 2
                       : string.size() < 1 << 30 ? 1
                                                 : 0;
      const std::uint64_t length = string.size() | std::uint64_t(kind) << (8 * (8 >> kind) - 2);
      for (int byte = 8 >> kind; !is_text() && byte-- > 0;) all += static_cast<char>(length >> 8 * byte);
      all += is_text() ? as_word(string) + '\n' : string;
    }
    text(all + '\n');
  }

  /// Colours are bytes in binary, and from 0 to 1 in text.
  void write_colors(const VtkArray& array) {
    const Attribute& colors = *array.source;
    HostVector<double> scaled = as_doubles(colors.values);
    for (double& value : scaled) value /= full_scale(colors);
    if (is_text()) return numbers(scaled, array.components());
    HostVector<std::uint8_t> bytes;
    bool rounds = false;
    for (const double value : scaled) {
      bytes.push_back(value > 0 ? std::lround(std::min(value, 1.0) * 255) : 0);
      rounds = rounds || !(std::abs(value - bytes.back() / 255.0) < 1e-6);
    }
    if (rounds)
      to_.losses.push_back("binary VTK has bytes for colours, so " + quote(array.name) + " was rounded");
    numbers(bytes, array.components());
  }

  void write_array(const std::string& declaration, const VtkArray& array, bool is_color = false) {
    const Attribute& source = *array.source;
    text(declaration + '\n');
    if (is_color)
      write_colors(array);
    else if (source.role == Role::text)
      write_strings(std::get<HostVector<std::uint8_t>>(source.values));
    else if (type_name(source) == "bit" && !is_text())
      numbers(pack_bits(std::get<HostVector<std::uint8_t>>(source.values)), 1);
    else
      numbers(source.values, array.components());

    std::string metadata;
    const bool is_vtk = mesh_.origin.format == Format::vtk || mesh_.origin.format == Format::vtu;
    if (is_vtk && source.rows.size() > 0 && source.component_names.size() == array.components()) {
      metadata = "COMPONENT_NAMES\n";
      for (const std::string& name : source.component_names) metadata += as_word(name) + '\n';
    }
    if (to_.is_same_format && !source.details.information.empty()) {
      metadata += fmt::format("INFORMATION {}\n", source.details.information.size());
      for (const std::string& entry : source.details.information) metadata += entry + '\n';
    }
    if (!metadata.empty()) text("METADATA\n" + metadata + '\n');
  }

  template <class Test>
  void write_field(const std::vector<VtkArray>& arrays, const Test& is_in_field) {
    const std::size_t count = std::ranges::count_if(arrays, is_in_field);
    if (count > 0) text(fmt::format("FIELD FieldData {}\n", count));
    for (const VtkArray& array : arrays)
      if (is_in_field(array))
        write_array(fmt::format("{} {} {} {}", as_word(array.name), array.components(),
                                array.source->rows.size(), type_name(*array.source)),
                    array);
  }

  /// The lines before the data of an array that has a keyword of its own. Empty for the others.
  std::string declaration_of(const VtkArray& array) const {
    const Attribute& source = *array.source;
    const std::string name = as_word(array.name);
    const std::size_t width = array.components();
    if (array.usage == "Scalars" && source.details.stored_as == "color")
      return fmt::format("COLOR_SCALARS {} {}", name, width);
    if (array.usage == "Scalars" && width <= 4 && source.role != Role::text)
      return fmt::format(
          "SCALARS {} {} {}\nLOOKUP_TABLE {}", name, type_name(source), width,
          source.details.lookup_table.empty() ? "default" : as_word(source.details.lookup_table));
    if (!to_.is_same_format && array.usage != "Vectors" && array.usage != "Tensors") return "";
    if (array.usage == "TCoords")
      return fmt::format("TEXTURE_COORDINATES {} {} {}", name, width, type_name(source));
    for (const auto& [keyword, usage, components] : vtk_array_keywords)
      if (usage == array.usage && components == width)
        return fmt::format("{} {} {}", keyword, name, type_name(source));
    return "";
  }

  void write_data(std::string_view keyword, const std::vector<VtkArray>& arrays, std::size_t rows) {
    if (arrays.empty() && (keyword == "CELL_DATA" ||
                           std::ranges::count(arrays_.on_mesh, lookup_table_usage, &VtkArray::usage) == 0))
      return;
    text(fmt::format("{} {}\n", keyword, rows));
    for (const VtkArray& array : arrays)
      if (const std::string declaration = declaration_of(array); !declaration.empty()) {
        write_array(declaration, array, declaration.starts_with("COLOR"));
        if (!array.source->details.lookup_table.empty())
          write_lookup_tables(&array.source->details.lookup_table);
      }
    if (keyword == "POINT_DATA") write_lookup_tables(nullptr);
    write_field(arrays, [&](const VtkArray& array) { return declaration_of(array).empty(); });
  }

  /// Those with this name, or all, that are not yet written.
  void write_lookup_tables(const std::string* name) {
    std::erase_if(arrays_.on_mesh, [&](const VtkArray& table) {
      if (table.usage != lookup_table_usage || (name != nullptr && table.name != *name)) return false;
      write_array(fmt::format("LOOKUP_TABLE {} {}", as_word(table.name), table.source->rows.size()), table,
                  true);
      return true;
    });
  }

  const MeshData& mesh_;
  Destination& to_;
  bool is_polydata_;
  VtkArrays arrays_;
};

}  // namespace

void write_vtk(const MeshData& mesh, Destination& to) { LegacyWriter(mesh, to).write(); }

}  // namespace weft::io
