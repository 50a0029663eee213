#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <weft/mesh/renumber_data.hpp>

#include "io/formats.hpp"
#include "io/medit/format.hpp"
#include "io/number_writer.hpp"
#include "io/reshape.hpp"
#include "mesh/memberships.hpp"

namespace weft::io {
namespace {

using Text = NumberSink<true>;

/// One integer for each item, if the attribute is that.
std::optional<Attribute> as_references(const Attribute* attribute) {
  if (attribute == nullptr || attribute->rows.longest() != 1) return std::nullopt;
  return in_type(*attribute, ScalarType::int32);
}

int reference_of(const std::optional<Attribute>& references, std::size_t item) {
  return !references || references->length(item) == 0 ? 0 : references->numbers<std::int32_t>(item)[0];
}

class MeditWriter {
 public:
  MeditWriter(const MeshData& mesh, Destination& to)
      : mesh_(mesh),
        to_(to),
        normals_(find(mesh.vertex_attributes, Role::normal)),
        dimension_(normals_ == nullptr && stays_in_two_dimensions(mesh, to) ? 2 : 3),
        written_{normals_} {}

  void write() {
    // Version 1 tells readers to use floats.
    const bool keeps_version =
        !to_.version.empty() && (to_.version > "1" || mesh_.origin.coordinate_type == ScalarType::float32);
    to_.writer.text(fmt::format("MeshVersionFormatted {}\n{}\nDimension\n{}\n",
                                keeps_version ? to_.version : "2", comment_lines(mesh_, "#"), dimension_));
    to_.writer.expect(mesh_.vertex_count() + mesh_.cells.size());
    write_vertices();
    write_cells();
    write_normals();
    write_periodic();
    for (const Table& table : mesh_.tables) write_table(table);
    for (const Note& note : mesh_.notes)
      if (note.kind == Note::Kind::medit_section) to_.writer.text('\n' + note.text + '\n');
    to_.writer.text("\nEnd\n");
    to_.leave_out_attributes(
        mesh_, [&](const Attribute& attribute) { return std::ranges::count(written_, &attribute) > 0; });
    to_.leave_out_links();
  }

 private:
  template <class Body>
  void section(std::string_view keyword, std::size_t count, const Body& body) {
    to_.writer.text(fmt::format("\n{}\n{}\n", keyword, count));
    write_lines(to_, count, body);
  }

  std::optional<Attribute> take_references(const Attribute* attribute) {
    std::optional<Attribute> references = as_references(attribute);
    if (references) written_.push_back(attribute);
    return references;
  }

  void write_vertices() {
    const std::optional<Attribute> references =
        take_references(find(mesh_.vertex_attributes, medit_reference_name));
    section("Vertices", mesh_.vertex_count(), [&](Text& out, std::size_t vertex) {
      for (std::size_t axis = 0; axis < dimension_; ++axis) out.put(mesh_.coordinates[3 * vertex + axis]);
      out.put(reference_of(references, vertex));
    });
  }

  /// A cell's reference is the tag or number of its group, or where there are no groups that of its entity.
  std::optional<Attribute> cell_references() {
    const auto groups = detail::first_kind_of_groups(
        mesh_, {GroupKind::physical, GroupKind::material, GroupKind::group, GroupKind::object});
    to_.leave_out_groups(mesh_, [&](const Group& group) {
      return !groups.empty() && group.kind == groups[0]->kind && group.cell_count() > 0;
    });
    if (groups.empty()) {
      const Attribute* own = find(mesh_.cell_attributes, medit_reference_name);
      return take_references(own != nullptr ? own : find(mesh_.cell_attributes, Role::entity));
    }
    const std::vector<int> tags = detail::distinct_tags(groups);
    HostVector<std::int32_t> references(mesh_.cells.size(), 0);
    for (std::size_t g = groups.size(); g-- > 0;)
      for (const CellRun& run : groups[g]->runs)
        std::fill_n(references.begin() + run.first, run.count, tags[g]);
    if (detail::overlap(mesh_.cells.size(), groups))
      to_.losses.emplace_back("a cell has one reference in MEDIT, so it kept the first of its groups");
    std::string numbered;
    for (std::size_t g = 0; g < groups.size() && numbered.size() < 200; ++g)
      if (!groups[g]->name.empty())
        numbered += fmt::format("{}{} is {}", numbered.empty() ? "" : ", ", quote(groups[g]->name), tags[g]);
    if (!numbered.empty()) to_.losses.push_back("MEDIT has numbers for groups, and no names: " + numbered);
    return Attribute("", std::move(references));
  }

  void write_cells() {
    std::vector<std::pair<const MeditCells*, HostVector<Index>>> sections;
    const Cells& cells = mesh_.cells;
    bool interleaved = false;
    for (const CellBlock& block : cells.blocks)
      for (std::size_t first = block.first, end = 0; first < block.end(); first = end) {
        end = corners_of(block.type) > 0 ? block.end() : first + 1;
        const MeditCells* kind = find_medit_cells(block.type, cells.extents.length(first));
        auto found = std::ranges::find(sections, kind, [](const auto& entry) { return entry.first; });
        if (found == sections.end()) found = sections.insert(found, {kind, {}});
        interleaved = interleaved || found + 1 != sections.end();
        found->second.resize(found->second.size() + end - first);
        std::iota(found->second.end() - (end - first), found->second.end(), first);
      }
    if (interleaved)
      to_.losses.emplace_back("MEDIT keeps the types of cell apart, so the cells changed order");

    const std::optional<Attribute> references = cell_references();
    number_in_section_.resize(mesh_.tables.empty() ? 0 : cells.size());
    for (const auto& entry : sections) {
      const HostVector<Index>& listed = entry.second;
      const std::vector<Index> places = medit_node_places(*entry.first, mesh_);
      section(entry.first->keyword, listed.size(), [&](Text& out, std::size_t row) {
        const Index* corners = cells[listed[row]].data();
        for (const Index place : places) out.put(corners[place] + 1);
        out.put(reference_of(references, listed[row]));
      });
      for (std::size_t row = 0; !mesh_.tables.empty() && row < listed.size(); ++row)
        number_in_section_[listed[row]] = row + 1;
    }
  }

  void write_normals() {
    if (normals_ == nullptr) return;
    section("Normals", normals_->rows.size(), [&](Text& out, std::size_t row) {
      const auto put_row = [&](const auto& numbers) {
        for (std::size_t c = 0; c < 3; ++c)
          out.put(c < normals_->rows.length(row) ? numbers[normals_->rows.start(row) + c] : 0);
      };
      std::visit(put_row, normals_->values);
    });
    HostVector<Index> vertices = numbers_below(mesh_.vertex_count());
    std::erase_if(vertices, [&](Index vertex) { return normals_->row(vertex) == no_row; });
    section("NormalAtVertices", vertices.size(),
            [&](Text& out, std::size_t i) { out.put(vertices[i] + 1, normals_->row(vertices[i]) + 1); });
  }

  void write_periodic() {
    const HostVector<Index> pairs = detail::periodic_pairs(mesh_);
    if (pairs.empty() || !to_.is_same_format)
      return;  // few programs know the keyword, and meshio fails on it
    section("PeriodicVertices", pairs.size() / 2,
            [&](Text& out, std::size_t i) { out.put(pairs[2 * i] + 1, pairs[2 * i + 1] + 1); });
  }

  void write_table(const Table& table) {
    const MeditTable* kind = find_medit_table(table.name);
    if (kind == nullptr || !to_.is_same_format || kind->columns.size() != table.columns.size() ||
        (normals_ != nullptr && table.name.starts_with("Normal"))) {
      if (table.size > 0) to_.has_no_place_for("the table " + quote(table.name));
      return;
    }
    section(kind->keyword, table.size, [&](Text& out, std::size_t row) {
      for (std::size_t c = 0; c < table.columns.size(); ++c) {
        const Attribute& column = table.columns[c];
        const double value = column.get(row, 0);
        if (column.role == Role::cell_number)
          out.put(number_in_section_.at(static_cast<std::size_t>(value)));
        else
          out.put(column.role == Role::vertex_number ? value + 1 : value);
        for (std::size_t axis = 1; kind->columns[c] == 'd' && axis < dimension_; ++axis)
          out.put(column.get(row, axis));
      }
    });
  }

  const MeshData& mesh_;
  Destination& to_;
  const Attribute* normals_;
  std::size_t dimension_;
  std::vector<const Attribute*> written_;
  HostVector<Index> number_in_section_;
};

}  // namespace

void write_medit(const MeshData& mesh, Destination& to) { MeditWriter(mesh, to).write(); }

}  // namespace weft::io
