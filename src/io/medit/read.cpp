#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/formats.hpp"
#include "io/lines.hpp"
#include "io/medit/format.hpp"
#include "io/number_reader.hpp"

namespace weft::io {
namespace {

using Numbers = HostVector<std::int32_t>;

class MeditReader {
 public:
  MeditReader(const Cpu& cpu, InputFile& file)
      : file_(file), in_(cpu, file, without_padding(file.bytes()), true), text_(in_.text()) {}

  MeshData read() {
    if (!same_word(text_.peek(), "MeshVersionFormatted")) {
      text_.more();
      text_.fail(quote(text_.peek()) + " is not 'MeshVersionFormatted', with which a MEDIT file starts");
    }
    for (std::string_view keyword = text_.word(); !keyword.empty() && !same_word(keyword, "End");
         keyword = text_.word())
      read_section(keyword);
    if (!text_.peek().empty()) text_.fail("the file goes on after 'End'");
    for (const Note& note : hash_comments_in(file_, file_.bytes())) mesh_.notes.push_back(note);
    finish_cells();
    for (std::size_t t = 0; t < mesh_.tables.size(); ++t) finish_table(mesh_.tables[t], table_starts_[t]);
    adopt_normals();
    adopt_periodic_vertices();
    for (auto& [key, group] : groups_) mesh_.groups.push_back(std::move(group));
    return std::move(mesh_);
  }

 private:
  struct Section {
    const MeditCells* kind;
    CellRun cells;
    const char* start;
  };

  void read_section(std::string_view keyword) {
    if (same_word(keyword, "MeshVersionFormatted")) {
      const int version = take<int>(text_);
      mesh_.origin.version = std::to_string(version);
      if (version <= 1) mesh_.origin.coordinate_type = ScalarType::float32;
    } else if (same_word(keyword, "Dimension")) {
      mesh_.origin.dimension = take<int>(text_);
      if (mesh_.origin.dimension != 2 && mesh_.origin.dimension != 3)
        reject(text_, 0, "is not a dimension of 2 or 3");
    } else if (same_word(keyword, "Vertices")) {
      read_vertices();
    } else if (const MeditCells* kind = find_medit_cells(keyword)) {
      read_cells(*kind);
    } else if (const MeditTable* table = find_medit_table(keyword)) {
      read_table(*table);
    } else {
      keep_section(keyword);
    }
  }

  std::size_t read_count(std::size_t numbers_each, std::string_view what) {
    const auto count = take<std::uint64_t>(text_);
    in_.require(count, {numbers_each, 0}, what);
    if (count > max_count) reject(text_, count, fmt::format("is more than the limit of {}", max_count));
    return count;
  }

  void read_vertices() {
    if (!mesh_.coordinates.empty()) text_.fail("the file has 'Vertices' twice");
    const std::size_t dimension = mesh_.origin.dimension, count = read_count(dimension + 1, "vertices");
    mesh_.coordinates.resize(3 * count);
    Numbers references(count);
    in_.records(count, {dimension + 1, 0}, [&](auto& in, std::size_t vertex) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        mesh_.coordinates[3 * vertex + axis] = axis < dimension ? take_coordinate(in) : 0;
      references[vertex] = take<std::int32_t>(in);
    });
    if (std::ranges::any_of(references, std::identity()))
      mesh_.vertex_attributes.emplace_back(medit_reference_name, std::move(references));
  }

  void read_cells(const MeditCells& kind) {
    Cells& cells = mesh_.cells;
    const std::size_t nodes = kind.nodes, count = read_count(nodes + 1, kind.keyword), first = cells.size();
    if (cells.corners.size() + count * nodes > max_count)
      text_.fail(fmt::format("more corners than the limit of {}", max_count));
    sections_.push_back({&kind, {first, count}, text_.position()});
    cells.corners.resize(cells.corners.size() + count * nodes);
    cells.close_cells(kind.type, count, nodes);
    Numbers references(count);
    in_.records(count, {nodes + 1, 0},
                [&, corners = cells.corners.data() + cells.extents.start(first)](auto& in, std::size_t cell) {
                  for (std::size_t k = 0; k < nodes; ++k) corners[cell * nodes + k] = take<Index>(in) - 1;
                  references[cell] = take<std::int32_t>(in);
                });
    const int dimension = dimension_of(kind.type);
    for (std::size_t cell = 0, end = 0; cell < count; cell = end) {
      const int tag = references[cell];
      while (end < count && references[end] == tag) ++end;
      if (tag != 0)
        groups_.try_emplace({dimension, tag}, Group{GroupKind::physical, "", {}, dimension, tag})
            .first->second.add(first + cell, end - cell);
    }
  }

  void read_table(const MeditTable& kind) {
    const std::size_t count = read_count(kind.columns.size(), kind.keyword);
    table_starts_.push_back(text_.position());
    Table& table = mesh_.tables.emplace_back(Table{std::string(kind.keyword), count, {}});
    std::size_t numbers = 0;
    for (const char letter : kind.columns) {
      const std::size_t width = letter == 'd' ? mesh_.origin.dimension : 1;
      const Role role = letter == 'v'                                  ? Role::vertex_number
                        : medit_column_type(letter) != CellType::empty ? Role::cell_number
                                                                       : Role::other;
      const bool is_real = letter == 'd' || letter == 'r';
      table.columns.emplace_back(
          fmt::format("column_{}", table.columns.size() + 1),
          is_real ? Values(HostVector<double>(count * width)) : Values(HostVector<Index>(count)), width,
          role);
      numbers += width;
    }
    in_.records(count, {numbers, 0}, [&](auto& in, std::size_t row) {
      for (Attribute& column : table.columns) {
        if (auto* whole = std::get_if<HostVector<Index>>(&column.values)) {
          (*whole)[row] = take<Index>(in);
          continue;
        }
        for (std::size_t c = 0; c < column.rows.longest(); ++c)
          std::get<HostVector<double>>(column.values)[column.rows.start(row) + c] = take<double>(in);
      }
    });
  }

  /// Its length is not known, so it goes on to the next line that starts with a letter.
  void keep_section(std::string_view keyword) {
    if (!is_letter(keyword[0]))
      text_.fail_word(keyword, "stands where a keyword should: the section before has more than it declares");
    if (same_word(keyword, "Polygons") || same_word(keyword, "Polyhedra"))
      text_.fail_word(keyword, "are cells that Weft does not read from MEDIT files");
    text_.move_to(start_of(keyword));
    std::string body(text_.rest_of_line());
    while (text_.more() && !is_letter(*text_.position())) body += '\n' + std::string(text_.rest_of_line());
    mesh_.notes.push_back({Note::Kind::medit_section, body});
  }

  /// Vertices and the order of nodes may come after the cells.
  void finish_cells() {
    std::map<const MeditCells*, std::vector<Index>> known_places;
    for (const Section& section : sections_) {
      const auto [entry, is_new] = known_places.try_emplace(section.kind);
      if (is_new) entry->second = medit_node_places(*section.kind, mesh_);
      const std::vector<Index>& places = entry->second;
      const std::size_t nodes = places.size(), vertices = mesh_.vertex_count();
      Index* corners = mesh_.cells.corners.data() + mesh_.cells.extents.start(section.cells.first);
      in_.cpu().for_ranges(section.cells.count, 1 << 15, [&](std::size_t begin, std::size_t end) {
        for (std::size_t c = begin * nodes; c < end * nodes; ++c)
          if (corners[c] >= vertices)
            fail_range(section.start, c + c / nodes, corners[c] + 1, vertices, "vertices");
        if (std::ranges::is_sorted(places)) return;
        for (std::vector<Index> as_read; begin < end; ++begin) {
          as_read.assign(corners + begin * nodes, corners + (begin + 1) * nodes);
          for (std::size_t k = 0; k < nodes; ++k) corners[begin * nodes + places[k]] = as_read[k];
        }
      });
    }
  }

  [[noreturn]] void fail_range(const char* start, std::size_t position, Index number, std::size_t count,
                               std::string_view items) const {
    in_.fail_in_array(
        start, position, 0,
        fmt::format("'{}' is out of range: the file has {} {}, numbered from 1", number, count, items));
  }

  const HostVector<Index>& cells_of_type(CellType type) {
    const auto [entry, is_new] = cells_of_type_.try_emplace(type);
    for (const CellBlock& block : std::span(mesh_.cells.blocks).first(is_new ? mesh_.cells.blocks.size() : 0))
      for (std::size_t cell = block.first; block.type == type && cell < block.end(); ++cell)
        entry->second.push_back(cell);
    return entry->second;
  }

  void finish_table(Table& table, const char* start) {
    const std::string_view letters = find_medit_table(table.name)->columns;
    for (std::size_t c = 0; c < letters.size(); ++c) {
      if (table.columns[c].role == Role::other) continue;
      const bool is_vertex = letters[c] == 'v';
      const HostVector<Index>& cells = cells_of_type(medit_column_type(letters[c]));
      const std::size_t count = is_vertex ? mesh_.vertex_count() : cells.size();
      for (std::size_t row = 0; Index& number : std::get<HostVector<Index>>(table.columns[c].values)) {
        if (number - 1 >= count)
          fail_range(start, row * letters.size() + c, number, count,
                     is_vertex ? "vertices" : "cells of that type");
        number = is_vertex ? number - 1 : cells[number - 1];
        ++row;
      }
    }
  }

  Table* table_named(std::string_view name) {
    const auto found = std::ranges::find(mesh_.tables, name, &Table::name);
    return found == mesh_.tables.end() ? nullptr : &*found;
  }

  /// Normals become a vertex attribute if only vertices use them, once each.
  void adopt_normals() {
    Table *normals = table_named("Normals"), *uses = table_named("NormalAtVertices");
    if (normals == nullptr || uses == nullptr || table_named("NormalAtTriangleVertices") != nullptr ||
        mesh_.origin.dimension != 3)
      return;
    HostVector<Index> row_of(mesh_.vertex_count(), no_row);
    for (std::size_t use = 0; use < uses->size; ++use) {
      const Index row = uses->columns[1].numbers<Index>(use)[0] - 1;
      if (row >= normals->size ||
          std::exchange(row_of[uses->columns[0].numbers<Index>(use)[0]], row) != no_row)
        return;
    }
    Attribute& attribute = mesh_.vertex_attributes.emplace_back(std::move(normals->columns[0]));
    attribute.name = "normal";
    attribute.role = Role::normal;
    Index expected = 0;
    if (normals->size != row_of.size() ||
        !std::ranges::all_of(row_of, [&](Index row) { return row == expected++; }))
      attribute.row_of = std::move(row_of);
    normals->name = uses->name = "";
    std::erase_if(mesh_.tables, [](const Table& table) { return table.name.empty(); });
  }

  void adopt_periodic_vertices() {
    std::erase_if(mesh_.tables, [&](const Table& table) {
      if (table.name != "PeriodicVertices") return false;
      HostVector<Index>& pairs = mesh_.periodic_links.emplace_back().pairs;
      for (std::size_t row = 0; row < table.size; ++row)
        for (const Attribute& column : table.columns) pairs.push_back(column.numbers<Index>(row)[0]);
      return true;
    });
  }

  InputFile& file_;
  NumberReader in_;
  Scanner& text_;
  MeshData mesh_;
  std::vector<Section> sections_;
  std::vector<const char*> table_starts_;
  std::map<std::pair<int, int>, Group> groups_;
  std::map<CellType, HostVector<Index>> cells_of_type_;
};

}  // namespace

MeshData read_medit(const Cpu& cpu, InputFile& file) { return MeditReader(cpu, file).read(); }

}  // namespace weft::io
