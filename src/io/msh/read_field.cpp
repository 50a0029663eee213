#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/msh/reading.hpp"
#include "io/reshape.hpp"

namespace weft::io {
namespace {

Attribute read_header(MshReading& file) {
  Scanner& text = file.in.text();
  Attribute field("", HostVector<double>());
  FieldDetails& details = field.details;
  for (auto left = take<std::uint64_t>(text); left > 0; --left)
    details.strings.push_back(read_msh_string(text));
  for (auto left = take<std::uint64_t>(text); left > 0; --left) details.reals.push_back(take<double>(text));
  for (auto left = take<std::uint64_t>(text); left > 0; --left)
    details.integers.push_back(take<std::int64_t>(text));
  if (details.integers.size() < 3 || details.integers[1] < 1 || details.integers[1] > max_count ||
      details.integers[2] < 0)
    text.fail("a field needs three integer tags: its time step, its components and its count of values");
  if (!file.in.is_text()) text.next_line();
  if (!details.strings.empty()) {
    field.name = details.strings.front();
    details.strings.erase(details.strings.begin());
  }
  return field;
}

/// Gives each item the row that names it.
void assign_rows(Attribute& field, const HostVector<Index>& item_of_row, std::size_t items) {
  Index expected = 0;
  if (item_of_row.size() == items &&
      std::ranges::all_of(item_of_row, [&](Index item) { return item == expected++; }))
    return;
  field.row_of.assign(items, no_row);
  for (Index row = 0; row < item_of_row.size(); ++row) field.row_of[item_of_row[row]] = row;
}

template <class Cursor>
Index take_item(Cursor& in, const TagIndex& index, const char* complaint) {
  const auto tag =
      take<std::conditional_t<std::is_same_v<Cursor, Scanner>, std::uint64_t, std::uint32_t>>(in);
  const Index item = index.find(tag);
  if (item == no_row) reject(in, tag, complaint);
  return item;
}

constexpr const char* unknown_element = "is the tag of no element";

/// With an interpolation scheme, an element may have more or fewer values than nodes. They are then its list.
void read_element_node_data(MshReading& file, Attribute field, std::size_t components, std::size_t count) {
  const Cells& cells = file.mesh.cells;
  const TagIndex& index = file.cells();
  auto& values = std::get<HostVector<double>>(field.values);
  HostVector<Index> cell_of_row(count);
  bool is_on_corners = true;
  for (Index& cell : cell_of_row) {
    file.in.records(1, {1, 4}, [&](auto& in, std::size_t) { cell = take_item(in, index, unknown_element); });
    const std::size_t nodes = file.in.one<std::uint32_t>();
    is_on_corners = is_on_corners && nodes == cells.extents.length(cell);
    for (std::size_t k = 0; k < nodes * components; ++k) values.push_back(file.in.one<double>());
    field.rows.add(nodes * components);
  }
  if (!is_on_corners) {
    field.is_list = true;
    assign_rows(field, cell_of_row, cells.size());
    file.mesh.cell_attributes.push_back(std::move(field));
    return;
  }
  HostVector<Index> corner_of_row;
  for (const Index cell : cell_of_row)
    for (std::size_t c = cells.extents.start(cell); c < cells.extents.start(cell + 1); ++c)
      corner_of_row.push_back(c);
  field.rows = Extents(corner_of_row.size(), components);
  assign_rows(field, corner_of_row, cells.corners.size());
  file.mesh.corner_attributes.push_back(std::move(field));
}

}  // namespace

void read_msh_field(MshReading& file, std::size_t section) {
  Attribute field = read_header(file);
  const std::size_t components = field.details.integers[1], count = field.details.integers[2];
  field.role = role_by_name(field.name, components);
  const RecordSize size{1 + components, 4 + 8 * components};
  file.in.require(count, section == 2 ? RecordSize{2, 8} : size, "values");
  if (section == 2) return read_element_node_data(file, std::move(field), components, count);

  const TagIndex& index = section == 0 ? file.nodes() : file.cells();
  auto& values = field.values.emplace<HostVector<double>>(count * components);
  HostVector<Index> item_of_row(count);
  file.in.records(count, size, [&](auto& in, std::size_t row) {
    item_of_row[row] = take_item(in, index, section == 0 ? unknown_node : unknown_element);
    for (std::size_t c = 0; c < components; ++c) values[row * components + c] = take<double>(in);
  });
  field.rows.add(count, components);
  assign_rows(field, item_of_row, index.size());
  (section == 0 ? file.mesh.vertex_attributes : file.mesh.cell_attributes).push_back(std::move(field));
}

}  // namespace weft::io
