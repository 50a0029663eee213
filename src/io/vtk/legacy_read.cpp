#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/escape.hpp"
#include "io/formats.hpp"
#include "io/vtk/arrays.hpp"
#include "io/vtk/cells.hpp"
#include "io/vtk/legacy_arrays.hpp"
#include "io/vtk/legacy_format.hpp"
#include "mesh/polyhedron.hpp"

namespace weft::io {
namespace {

/// Cells that have no types yet, and the way to fail at one of their corners.
struct CellList {
  Cells cells;
  FailAt fail_at_corner;
};

class LegacyReader {
 public:
  LegacyReader(const Cpu& cpu, InputFile& file)
      : in_(cpu, file, file.bytes()), text_(in_.text()), arrays_(in_) {}

  MeshData read() {
    read_header();
    while (text_.more() && !without_padding(in_.rest()).empty()) read_section(text_.word());
    const bool has_cell_arrays = !mesh_.cell_attributes.empty();
    finish_cells();
    if (swaps_hexahedron_edges(mesh_.cells, Format::vtk, mesh_.origin.version))
      swap_hexahedron_edges(mesh_.cells, mesh_.cells.corners);
    if (has_cell_arrays && declared_cells_ != mesh_.cells.size())
      in_.file().fail(fmt::format("CELL_DATA is for {} cells, but the file has {}",
                                  declared_cells_.value_or(0), mesh_.cells.size()));
    if (!mesh_.vertex_attributes.empty() && declared_points_ != mesh_.vertex_count())
      in_.file().fail(fmt::format("POINT_DATA is for {} points, but the file has {}",
                                  declared_points_.value_or(0), mesh_.vertex_count()));
    interpret_vtk_arrays(mesh_);
    return std::move(mesh_);
  }

 private:
  std::string_view need_word(std::string_view what) {
    if (!text_.more()) text_.fail_missing(what);
    return text_.word();
  }
  std::uint64_t count() { return take<std::uint64_t>(text_); }
  FailAt failure_in(const char* start, std::size_t bytes) {
    return [=, this](std::size_t position, const std::string& cause) {
      in_.fail_in_array(start, position, bytes, cause);
    };
  }

  void read_header() {
    text_.more();
    const std::string_view first = text_.rest_of_line();
    if (!first.starts_with('#') || !same_word(trim(first.substr(1)).substr(0, 3), "vtk"))
      text_.fail(quote(first) + " is not '# vtk DataFile Version', with which a legacy VTK file starts");
    const std::string_view version = first.substr(first.find_last_not_of("0123456789.") + 1);
    mesh_.origin.version = version.empty() ? "2.0" : version;
    text_.next_line();
    const std::string_view title = text_.rest_of_line();
    mesh_.origin.title = title == "vtk output" ? "" : title;
    const std::string_view encoding = need_word("'ASCII' or 'BINARY'");
    if (!same_word(encoding, "ASCII") && !same_word(encoding, "BINARY"))
      text_.fail_word(encoding, "is not 'ASCII' or 'BINARY'");
    if (same_word(encoding, "BINARY")) in_.set_encoding(Encoding::binary_big_endian);
    mesh_.origin.encoding = in_.encoding();
    if (const std::string_view word = need_word("'DATASET'"); !same_word(word, "DATASET"))
      text_.fail_word(word, "is not 'DATASET'");
    const std::string_view kind = need_word("the kind of dataset");
    mesh_.origin.is_polydata = same_word(kind, "POLYDATA");
    if (!mesh_.origin.is_polydata && !same_word(kind, "UNSTRUCTURED_GRID"))
      text_.fail_word(kind, "is not UNSTRUCTURED_GRID or POLYDATA, which are the datasets that Weft reads");
  }

  void read_section(std::string_view keyword) {
    const auto is = [&](std::string_view word) { return same_word(keyword, word); };
    const auto* section = std::ranges::find_if(polydata_sections, is, &PolydataSection::keyword);
    if (is("POINTS")) return read_points();
    if (is("FIELD")) return read_field();
    if (is("POINT_DATA")) return start_data(mesh_.vertex_attributes, declared_points_);
    if (is("CELL_DATA")) return start_data(mesh_.cell_attributes, declared_cells_);
    if (mesh_.origin.is_polydata && section != polydata_sections.end())
      return read_cell_list(lists_[section - polydata_sections.begin()]);
    if (!mesh_.origin.is_polydata && is("CELLS")) return read_cell_list(lists_[0]);
    if (!mesh_.origin.is_polydata && is("CELL_TYPES")) return read_types();
    if (keyword[0] == '#') return text_.next_line();
    if (home_ == nullptr || !read_array(keyword))
      in_.fail(quote(keyword) + " is not a keyword that can come here" +
               (is_letter(keyword[0]) ? "" : ": the section before has more than it declares"));
  }

  void read_points() {
    const std::uint64_t points = count();
    const ScalarType type = mesh_.origin.coordinate_type = arrays_.type_of(text_.word());
    const FailAt fail = failure_in(arrays_.start_data(), size_of(type));
    in_.require(points, {3, 3 * size_of(type)}, "points");
    if (points > max_count) text_.fail(fmt::format("more points than the limit of {}", max_count));
    mesh_.coordinates =
        to_coordinates(in_.cpu(), in_.array(in_.is_text() ? ScalarType::float64 : type, 3 * points), fail);
    Attribute ignored;
    arrays_.read_metadata(ignored, 3);
  }

  /// Numbers that are below `max_count`, as they are read.
  HostVector<Index> read_indices(ScalarType type, std::uint64_t size, FailAt& fail) {
    fail = failure_in(arrays_.start_data(), size_of(type));
    in_.require(size, {1, size_of(type)}, "numbers");
    if (size > max_count) text_.fail(fmt::format("more corners or cells than the limit of {}", max_count));
    HostVector<Index> indices;
    if (in_.is_text() || size_of(type) == 4) {
      indices = std::get<HostVector<Index>>(in_.array(ScalarType::uint32, size));
    } else if (type == ScalarType::int64) {
      indices.resize(size);
      in_.records(size, {1, 8}, [to = indices.data()](auto& in, std::size_t i) {
        const auto number = take<std::int64_t>(in);
        to[i] = static_cast<Index>(number);
        if (number != to[i]) reject(in, number, "is out of range");
      });
    } else {
      indices = to_indices(in_.cpu(), in_.array(type, size), max_count, fail);
    }
    Attribute ignored;
    arrays_.read_metadata(ignored, 1);
    return indices;
  }

  void read_cell_list(CellList& list) {
    const std::uint64_t cells = count(), size = count();
    if (list.cells.size() > 0) text_.fail("the file has this section twice");
    if (!same_word(text_.peek(), "OFFSETS")) return read_counted_list(list, cells, size);
    text_.word();
    FailAt fail;
    const HostVector<Index> offsets = read_indices(arrays_.type_of(text_.word()), cells, fail);
    if (!offsets.empty() && (offsets.front() != 0 || offsets.back() != size))
      fail(0, fmt::format("the offsets must go from 0 to {}", size));
    if (!offsets.empty()) list.cells.extents = extents_from_ends(std::span(offsets).subspan(1), fail);
    if (const std::string_view word = need_word("'CONNECTIVITY'"); !same_word(word, "CONNECTIVITY"))
      in_.fail(quote(word) + " is not 'CONNECTIVITY'");
    list.cells.corners =
        read_indices(arrays_.type_of(text_.word()), list.cells.extents.total(), list.fail_at_corner);
  }

  /// Before version 5, each cell has its length and then its points. The lengths are squeezed out.
  void read_counted_list(CellList& list, std::uint64_t cells, std::uint64_t size) {
    FailAt fail;
    HostVector<Index>& numbers = list.cells.corners = read_indices(ScalarType::int32, size, fail);
    Extents& extents = list.cells.extents;
    std::size_t from = 0, to = 0;
    while (extents.size() < cells) {
      if (from == size || numbers[from] >= size - from)
        fail(from, fmt::format("the {} cells need more than the {} numbers declared", cells, size));
      const std::size_t length = numbers[from],
                        most = std::min(cells - extents.size(), (size - from) / (length + 1));
      std::size_t run = 0;
      for (; run < most && numbers[from] == length; ++run, ++from)
        for (std::size_t k = 0; k < length; ++k) numbers[to++] = numbers[++from];
      extents.add(run, length);
    }
    if (from < size)
      fail(from, fmt::format("the {} cells need fewer than the {} numbers declared", cells, size));
    numbers.resize(to);
    list.fail_at_corner = [fail, &extents](std::size_t corner, const std::string& cause) {
      std::size_t cell = 0;
      while (extents.start(cell + 1) <= corner) ++cell;
      fail(corner + cell + 1, cause);
    };
  }

  void read_types() {
    const std::uint64_t cells = count();
    types_ = read_indices(ScalarType::int32, cells, fail_at_type_);
  }

  void start_data(std::vector<Attribute>& home, std::optional<std::uint64_t>& declared) {
    rows_ = count();
    if (declared.value_or(rows_) != rows_) reject(text_, rows_, "differs from the count that came before");
    declared = rows_;
    home_ = &home;
  }

  void add_table(Attribute array) {
    Table& table = mesh_.tables.emplace_back(Table{array.name, array.rows.size(), {}});
    table.columns.push_back(std::move(array));
  }

  void read_field() {
    need_word("the name of the field");
    for (std::uint64_t left = count(); left > 0; --left) {
      const std::string_view name = need_word("the name of an array");
      if (name == "NULL_ARRAY") continue;
      const std::uint64_t components = count(), rows = count();
      Attribute array = arrays_.read(name, text_.word(), rows, components);
      if (home_ != nullptr && rows == rows_)
        home_->push_back(std::move(array));
      else
        add_table(std::move(array));
    }
  }

  Attribute read_scalars(std::string_view name) {
    std::string_view type = text_.word();
    Scanner line(in_.file(), in_.rest());
    const std::uint64_t components = line.more() && is_digit(*line.position()) ? count() : 1;
    std::string table;
    if (same_word(text_.peek(), "LOOKUP_TABLE")) {
      text_.word();
      table = percent_unescape(text_.word());
    }
    Attribute array = arrays_.read(name, type, rows_, components);
    array.details.lookup_table = table == "default" ? "" : table;
    return array;
  }

  bool read_array(std::string_view keyword) {
    const auto is = [&](std::string_view word) { return same_word(keyword, word); };
    const auto* plain = std::ranges::find_if(vtk_array_keywords, is, &VtkArrayKeyword::keyword);
    if (plain == vtk_array_keywords.end() && !is("SCALARS") && !is("COLOR_SCALARS") &&
        !is("TEXTURE_COORDINATES") && !is("LOOKUP_TABLE"))
      return false;
    const std::string_view name = need_word("the name of an array");
    if (is("LOOKUP_TABLE")) {
      add_table(arrays_.read_colors(name, count(), 4));
      mesh_.tables.back().columns[0].details.usage = lookup_table_usage;
    } else if (is("TEXTURE_COORDINATES")) {
      const std::uint64_t components = count();
      home_->emplace_back(arrays_.read(name, text_.word(), rows_, components)).details.usage = "TCoords";
    } else if (plain != vtk_array_keywords.end()) {
      home_->emplace_back(arrays_.read(name, text_.word(), rows_, plain->components)).details.usage =
          plain->usage;
    } else {
      home_->emplace_back(is("SCALARS") ? read_scalars(name) : arrays_.read_colors(name, rows_, count()))
          .details.usage = "Scalars";
    }
    return true;
  }

  /// In place of its points, a polyhedron has the list of its faces.
  void unpack_polyhedra(CellList& list) {
    Cells cells;
    PolyhedronFaces faces;
    for (const CellBlock& block : list.cells.blocks)
      for (std::size_t cell = block.first; cell < block.end(); ++cell) {
        std::vector<Index> vertices(list.cells[cell].begin(), list.cells[cell].end());
        if (block.type == CellType::polyhedron) {
          vertices.clear();
          detail::for_each_face(list.cells[cell], [&](std::span<const Index> face) {
            vertices.insert(vertices.end(), face.begin(), face.end());
          });
          std::ranges::sort(vertices);
          vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
          if (!faces.add(cell, vertices, list.cells[cell]))
            fail_at_type_(cell, fmt::format("polyhedron {} is not a list of faces", cell));
        }
        cells.add(block.type, vertices);
      }
    mesh_.cells = std::move(cells);
    check_range(mesh_.cells, [&](std::size_t, const std::string& cause) {
      fail_at_type_(0, "in the cells before this, " + cause);
    });
    faces.move_to(mesh_);
  }

  void check_range(Cells& cells, const FailAt& fail) {
    cells.corners = to_indices(in_.cpu(), std::move(cells.corners), mesh_.vertex_count(), fail);
  }

  void finish_cells() {
    if (!mesh_.origin.is_polydata) {
      CellList& list = lists_[0];
      if (types_.size() != list.cells.size())
        in_.file().fail(fmt::format("{} has {} cells, and CELL_TYPES for {}",
                                    types_.empty() ? "unexpected end of file: it" : "the file",
                                    list.cells.size(), types_.size()));
      assign_vtk_types(list.cells, types_, fail_at_type_);
      if (list.cells.count(CellType::polyhedron) > 0) return unpack_polyhedra(list);
      check_range(list.cells, list.fail_at_corner);
      mesh_.cells = std::move(list.cells);
      return;
    }
    for (std::size_t s = 0; s < lists_.size(); ++s) {
      check_range(lists_[s].cells, lists_[s].fail_at_corner);
      Cells typed(polydata_sections[s].general, std::move(lists_[s].cells.corners),
                  std::move(lists_[s].cells.extents));
      if (mesh_.cells.size() == 0)
        mesh_.cells = std::move(typed);
      else
        mesh_.cells.append(typed);
    }
  }

  NumberReader in_;
  Scanner& text_;
  LegacyArrays arrays_;
  MeshData mesh_;
  std::array<CellList, polydata_sections.size()> lists_;
  HostVector<Index> types_;
  FailAt fail_at_type_;
  std::optional<std::uint64_t> declared_points_, declared_cells_;
  std::vector<Attribute>* home_ = nullptr;  ///< Where arrays of `rows_` rows go.
  std::uint64_t rows_ = 0;
};

}  // namespace

MeshData read_vtk(const Cpu& cpu, InputFile& file) { return LegacyReader(cpu, file).read(); }

}  // namespace weft::io
