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
  if (!details.strings.empty() && file.scheme_names.contains(details.strings.front()))
    details.strings.front() = file.scheme_names[details.strings.front()];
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

/// The nodes or elements that a field's tags name.
struct Items {
  const TagIndex& index;
  const char* complaint;
  std::size_t tag_bytes;

  template <class Cursor>
  Index take_one(Cursor& in) const {
    return take_item(in, index, tag_bytes, complaint);
  }
};

// Each of these three fills the values and rows of a field, and `item_of_row`.

void read_rows(MshReading& file, const Items& items, Attribute& field, std::span<Index> item_of_row) {
  const std::size_t components = field.details.integers[1], count = item_of_row.size();
  const RecordSize size{1 + components, items.tag_bytes + 8 * components};
  file.in.require(count, size, "values");
  auto& values = field.values.emplace<HostVector<double>>(count * components);
  file.in.records(count, size, [&](auto& in, std::size_t row) {
    item_of_row[row] = items.take_one(in);
    for (std::size_t c = 0; c < components; ++c) values[row * components + c] = take<double>(in);
  });
  field.rows.add(count, components);
}

void read_rows_with_counts(MshReading& file, const Items& items, Attribute& field,
                           std::span<Index> item_of_row) {
  const std::size_t components = field.details.integers[1];
  auto& values = std::get<HostVector<double>>(field.values);
  for (Index& item : item_of_row) {
    file.in.records(1, {1, items.tag_bytes}, [&](auto& in, std::size_t) { item = items.take_one(in); });
    const std::size_t length = file.in.one<std::uint32_t>() * components;
    for (std::size_t k = 0; k < length; ++k) values.push_back(file.in.one<double>());
    field.rows.add(length);
  }
}

/// In version 4.2, each block has all its tags and then all its values.
void read_blocks(MshReading& file, const Items& items, Attribute& field, std::span<Index> item_of_row,
                 bool has_counts) {
  const std::size_t components = field.details.integers[1];
  auto& values = std::get<HostVector<double>>(field.values);
  const std::uint64_t blocks = file.size();
  for (int k = 0; k < 3; ++k) file.size();  // the count of rows again, and the lowest and highest tag
  for (std::uint64_t block = 0; block < blocks; ++block) {
    if (has_counts) file.in.one<int>();  // the type of the elements
    const std::size_t nodes = has_counts ? file.in.one<std::uint32_t>() : 1, count = file.size();
    if (count > item_of_row.size())
      file.in.fail(fmt::format("a block of {} makes more values than the field declares", count));
    if (count == 0) continue;
    file.in.records(count, {1, items.tag_bytes},
                    [&](auto& in, std::size_t row) { item_of_row[row] = items.take_one(in); });
    item_of_row = item_of_row.subspan(count);
    file.in.require(nodes, {components, 8 * components}, "values");
    const std::size_t length = nodes * components, before = values.size();
    file.in.require(length, {count, 8 * count}, "values for each tag");
    values.resize(before + count * length);
    file.in.records(count * length, {1, 8},
                    [&](auto& in, std::size_t k) { values[before + k] = take<double>(in); });
    field.rows.add(count, length);
  }
  if (!item_of_row.empty())
    file.in.fail(fmt::format("the blocks lack {} of the values that the field declares", item_of_row.size()));
}

/// With an interpolation scheme, an element may have more or fewer values than nodes. They are then its list.
void add_element_node_data(MeshData& mesh, Attribute field, const HostVector<Index>& cell_of_row) {
  const Extents& extents = mesh.cells.extents;
  const std::size_t components = field.details.integers[1];
  for (std::size_t row = 0; row < cell_of_row.size(); ++row)
    field.is_list = field.is_list || field.rows.length(row) != components * extents.length(cell_of_row[row]);
  if (field.is_list) {
    assign_rows(field, cell_of_row, extents.size());
    mesh.cell_attributes.push_back(std::move(field));
    return;
  }
  HostVector<Index> corner_of_row;
  for (const Index cell : cell_of_row)
    for (std::size_t c = extents.start(cell); c < extents.start(cell + 1); ++c) corner_of_row.push_back(c);
  field.rows = Extents(corner_of_row.size(), components);
  assign_rows(field, corner_of_row, extents.total());
  mesh.corner_attributes.push_back(std::move(field));
}

}  // namespace

void read_msh_field(MshReading& file, std::size_t section) {
  Attribute field = read_header(file);
  field.role = role_by_name(field.name, field.details.integers[1]);
  const bool is_on_nodes = section == 0, has_counts = section == 2;
  const Items items{is_on_nodes ? file.nodes() : file.cells(), is_on_nodes ? unknown_node : unknown_element,
                    file.is_version_4_2 ? file.size_bytes : 4};
  file.in.require(field.details.integers[2], {1, items.tag_bytes}, "values");
  HostVector<Index> item_of_row(field.details.integers[2]);
  if (file.is_version_4_2)
    read_blocks(file, items, field, item_of_row, has_counts);
  else
    (has_counts ? read_rows_with_counts : read_rows)(file, items, field, item_of_row);
  if (has_counts) return add_element_node_data(file.mesh, std::move(field), item_of_row);
  assign_rows(field, item_of_row, items.index.size());
  (is_on_nodes ? file.mesh.vertex_attributes : file.mesh.cell_attributes).push_back(std::move(field));
}

}  // namespace weft::io
