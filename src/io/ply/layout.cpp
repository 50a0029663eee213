#include "io/ply/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "io/ply/format.hpp"
#include "io/reshape.hpp"
#include "mesh/memberships.hpp"

namespace weft::io {
namespace {

/// Some of the cells, in order, or all if this is empty.
using Selection = HostVector<Index>;

const PlyCellElement& element_for(CellType type) {
  const CellType general = is_face(type)             ? CellType::polygon
                           : type == CellType::point ? CellType::point_set
                                                     : type;
  return *std::ranges::find(ply_cell_elements, general, &PlyCellElement::type);
}

std::vector<std::string> property_names(const Attribute& attribute) {
  const std::size_t width = attribute.rows.size() > 0
                                ? attribute.rows.longest()
                                : std::max<std::size_t>(attribute.component_names.size(), 1);
  if (attribute.is_list) return {attribute.name};
  if (attribute.component_names.size() == width) return attribute.component_names;
  const auto* bundle = std::ranges::find(ply_bundles, attribute.role, &PlyBundle::role);
  std::vector<std::string> names;
  for (std::size_t c = 0; c < width; ++c) {
    if (bundle != ply_bundles.end() && c < bundle->properties.size() && !bundle->properties[c].empty())
      names.emplace_back(bundle->properties[c]);
    else
      names.push_back(width == 1 ? attribute.name : fmt::format("{}_{}", attribute.name, c));
  }
  return names;
}

PlyColumn column_of(const Attribute& attribute) {
  return {property_names(attribute), attribute.is_list, attribute.type(), data_of(attribute.values),
          &attribute.rows};
}

class Planner {
 public:
  Planner(const MeshData& mesh, Destination& to)
      : mesh_(mesh), to_(to), was_ply_(mesh.origin.format == Format::ply) {}

  PlyLayout plan() {
    PlyRecords vertices{"vertex", mesh_.vertex_count(), {positions()}};
    for (const Attribute& attribute : mesh_.vertex_attributes) add(vertices, attribute);
    for (const Attribute& attribute : mesh_.cell_attributes) on_cells_.push_back(&attribute);
    for (const Attribute& attribute : mesh_.corner_attributes) place_corner_attribute(vertices, attribute);
    for (const GroupKind kind : group_kinds) label_cells(kind);
    layout_.elements.push_back(std::move(vertices));
    add_cell_elements();
    std::set<std::string> taken;
    for (const PlyRecords& records : layout_.elements) taken.insert(records.name);
    for (const Table& table : mesh_.tables) {
      if (table.size == 0 && taken.contains(table.name))
        continue;  // such as the "face" of a former point cloud
      PlyRecords& records = layout_.elements.emplace_back(PlyRecords{table.name, table.size, {}});
      for (const Attribute& attribute : table.columns) add(records, attribute);
    }
    return std::move(layout_);
  }

 private:
  const Attribute& keep(Attribute attribute) { return layout_.converted.emplace_back(std::move(attribute)); }

  PlyColumn positions() {
    const ScalarType wanted = was_ply_ ? mesh_.origin.coordinate_type : ScalarType::float32;
    Attribute& held = layout_.converted.emplace_back();
    held.rows = Extents(mesh_.vertex_count(), 3);
    PlyColumn column{{"x", "y", "z"}, false, ScalarType::float64, mesh_.coordinates.data(), &held.rows};
    if (wanted == ScalarType::float64) return column;
    const bool ascii = to_.encoding == Encoding::ascii;
    if (ascii && was_ply_ && mesh_.origin.encoding == Encoding::ascii && wanted == ScalarType::float32) {
      column.declared = wanted;
    } else if (auto exact = exactly_as(to_.writer.cpu(), mesh_.coordinates, wanted)) {
      column.declared = wanted;
      if (ascii) return column;
      held.values = std::move(*exact);
      column.type = wanted;
      column.values = column_of(held).values;
    }
    return column;
  }

  /// Real numbers from another format, in the types that PLY readers expect where that loses nothing.
  const Attribute* in_usual_type(const Attribute& attribute) {
    // Few readers know the 64-bit integers.
    if (!was_ply_ && mesh_.origin.format && size_of(attribute.type()) == 8 &&
        attribute.type() != ScalarType::float64)
      if (std::optional<Attribute> narrow = in_type(attribute, ScalarType::int32))
        return &keep(std::move(*narrow));
    if (was_ply_ || attribute.role == Role::other) return &attribute;
    std::optional<Attribute> narrow = narrowed(attribute);
    return narrow ? &keep(std::move(*narrow)) : &attribute;
  }

  void add(PlyRecords& records, const Attribute& attribute, const Selection& selection = {}) {
    const Attribute* dense = in_usual_type(attribute);
    if (!selection.empty()) {
      if (std::ranges::all_of(selection, [&](Index cell) { return attribute.row(cell) == no_row; })) return;
      dense = &keep(dense->gather(selection));
    } else if (!attribute.row_of.empty()) {
      dense = &keep(dense->gather(numbers_below(records.count)));
    }
    if (!dense->is_list && !dense->rows.uniform()) {
      report_filling(attribute);
      dense = &keep(with_width(*dense, dense->rows.longest()));
    }
    records.columns.push_back(column_of(*dense));
  }

  void report_filling(const Attribute& attribute) {
    to_.losses.push_back("PLY has no gaps, so missing values of " + quote(attribute.name) +
                         " were filled in");
  }

  /// More programs read a value on each vertex than a list on each face, so that is tried first.
  void place_corner_attribute(PlyRecords& vertices, const Attribute& attribute) {
    const std::size_t unused = unused_rows(attribute, mesh_.cells.corners.size());
    if (unused > 0)
      to_.losses.push_back(fmt::format("PLY has no place for the {} {} values that no corner uses", unused,
                                       quote(attribute.name)));
    if (unused == attribute.rows.size()) return;
    if (!was_ply_ && attribute.role != Role::other &&
        find(mesh_.vertex_attributes, attribute.role) == nullptr)
      if (std::optional<Attribute> shared = on_vertices(attribute, mesh_)) {
        add(vertices, keep(std::move(*shared)));
        return;
      }
    const Attribute& typed = *in_usual_type(attribute);
    const auto* known = std::ranges::find(ply_corner_lists, attribute.role, &PlyCornerList::role);
    const bool is_known = known != ply_corner_lists.end();
    const std::size_t width = is_known ? known->width : attribute.rows.longest();
    const std::string name = is_known ? std::string(known->property) : attribute.name;
    add_corner_list(name, with_width(typed, width));
    if (attribute.rows.longest() <= width) return;
    const Attribute rest = with_width(typed, attribute.rows.longest() - width, width);
    const auto has_content = [](const auto& v) { return std::ranges::count(v, 0) != std::ssize(v); };
    if (std::visit(has_content, rest.values)) add_corner_list(name + "_w", rest);
  }

  /// A cell's list is empty if none of its corners has a value.
  void add_corner_list(const std::string& name, const Attribute& corners) {
    const Extents& cells = mesh_.cells.extents;
    HostVector<Index> listed;
    Extents lists;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      bool any = false;
      for (std::size_t c = cells.start(cell); c < cells.start(cell + 1); ++c)
        any = any || corners.row(c) != no_row;
      for (std::size_t c = cells.start(cell); any && c < cells.start(cell + 1); ++c) listed.push_back(c);
      lists.add(any ? cells.length(cell) * corners.rows.longest() : 0);
    }
    Attribute list = corners.gather(listed);
    if (!list.rows.uniform()) {
      report_filling(corners);
      list = with_width(list, corners.rows.longest());
    }
    list.name = name;
    list.role = Role::other;
    list.is_list = true;
    for (std::size_t cell = 0; !lists.uniform() && cell < lists.size(); ++cell)
      list.row_of.push_back(lists.length(cell) == 0 ? no_row : static_cast<Index>(cell));
    list.rows = std::move(lists);
    on_cells_.push_back(&keep(std::move(list)));
  }

  void label_cells(GroupKind kind) {
    const std::vector<const Group*> groups = detail::first_kind_of_groups(mesh_, {kind});
    if (groups.empty()) return;
    std::vector<int> labels;
    for (const Group* group : groups) {
      layout_.comments.push_back(fmt::format("{} {} {} {}", ply_group_word, name_of(kind), labels.size(),
                                             percent_escape(one_line(group->label()), "%")));
      labels.push_back(static_cast<int>(labels.size()));
    }
    if (kind == GroupKind::physical && std::ranges::any_of(groups, &Group::tag))
      to_.has_no_place_for("the tags of physical groups, which keep their names");
    auto layers = detail::Memberships(mesh_.cells.size(), groups).layers(labels, -1);
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
      on_cells_.push_back(&keep(Attribute(layer_name(name_of(kind), layer), std::move(layers[layer]))));
  }

  void add_cell_elements() {
    std::vector<const PlyCellElement*> order;
    bool interleaved = false;
    for (const CellBlock& block : mesh_.cells.blocks) {
      const PlyCellElement* element = &element_for(block.type);
      if (std::ranges::count(order, element) == 0) order.push_back(element);
      interleaved = interleaved || element != order.back();
    }
    if (interleaved)
      to_.losses.emplace_back("PLY keeps faces, lines and points apart, so the cells changed order");

    for (const PlyCellElement* element : order) {
      Selection selection;
      for (const CellBlock& block : mesh_.cells.blocks)
        if (order.size() > 1 && &element_for(block.type) == element)
          for (std::size_t cell = block.first; cell < block.end(); ++cell) selection.push_back(cell);
      PlyRecords records{std::string(element->name),
                         selection.empty() ? mesh_.cells.size() : selection.size(),
                         {corners(element->type, selection)}};
      for (const Attribute* attribute : on_cells_) add(records, *attribute, selection);
      layout_.elements.push_back(std::move(records));
    }
  }

  PlyColumn corners(CellType type, const Selection& selection) {
    // As int32, which all readers take, `strip_restart` is the -1 that they expect.
    const bool fit_int = mesh_.vertex_count() <= std::numeric_limits<std::int32_t>::max();
    PlyColumn column{{type == CellType::polygon ? mesh_.origin.corner_list_name : "vertex_indices"},
                     type != CellType::line,
                     fit_int ? ScalarType::int32 : ScalarType::uint32,
                     mesh_.cells.corners.data(),
                     &mesh_.cells.extents};
    if (type == CellType::line) column.names = {"vertex1", "vertex2"};
    if (selection.empty()) return column;
    Attribute all("", mesh_.cells.corners);
    all.rows = mesh_.cells.extents;
    const Attribute& some = keep(all.gather(selection));
    column.values = std::get<HostVector<Index>>(some.values).data();
    column.rows = &some.rows;
    return column;
  }

  const MeshData& mesh_;
  Destination& to_;
  bool was_ply_;
  PlyLayout layout_;
  std::vector<const Attribute*> on_cells_;
};

}  // namespace

PlyLayout lay_out_ply(const MeshData& mesh, Destination& to) { return Planner(mesh, to).plan(); }

}  // namespace weft::io
