#include <fmt/format.h>

#include <algorithm>

#include "io/msh/layout.hpp"
#include "io/number_writer.hpp"
#include "io/reshape.hpp"

namespace weft::io {
namespace {

/// A list on cells is a field only if it came from one, which says how many components it has.
bool is_field(const Attribute& attribute, bool is_on_cells) {
  if (attribute.role >= Role::text) return false;
  return !attribute.is_list ||
         (is_on_cells && attribute.details.integers.size() >= 3 && attribute.details.integers[1] > 0);
}

/// Fields are real, and colours in them go from 0 to 1.
Attribute as_real(const Attribute& attribute, Destination& to) {
  Attribute real = attribute;
  auto& values = real.values.emplace<HostVector<double>>(as_doubles(attribute.values));
  if (attribute.role == Role::color)
    for (double& value : values) value /= full_scale(attribute);
  if (size_of(attribute.type()) == 8 && !in_type(attribute, ScalarType::float64))
    to.losses.push_back("MSH fields are real numbers, so large integers in " + quote(attribute.name) +
                        " were rounded");
  return real;
}

std::string header(const Attribute& field, std::size_t components, std::size_t count, Destination& to) {
  FieldDetails details = field.details;
  if (details.integers.size() < 3) details = {.reals = {0}, .integers = {0, 0, 0}};
  details.integers[1] = static_cast<std::int64_t>(components);
  details.integers[2] = static_cast<std::int64_t>(count);
  std::string text = fmt::format("{}\n{}\n", 1 + details.strings.size(), msh_quoted(field.name, to));
  for (const std::string& string : details.strings) text += msh_quoted(string, to) + '\n';
  text += fmt::format("{}\n", details.reals.size());
  for (const double real : details.reals) text += fmt::format("{}\n", real);
  return text + fmt::format("{}\n{}\n", details.integers.size(), fmt::join(details.integers, "\n"));
}

enum class Home { vertices, cells, corners };

void write_field(const MeshData& mesh, const Attribute& field, Home home, const MshTags& tags,
                 Destination& to) {
  const Extents& extents = mesh.cells.extents;
  const auto first_part = [&](std::size_t item) {
    return home == Home::corners ? extents.start(item) : item;
  };
  HostVector<Index> items;
  for (std::size_t item = 0; item < (home == Home::vertices ? mesh.vertex_count() : extents.size()); ++item)
    for (std::size_t part = first_part(item);
         part < first_part(item + 1) && (items.empty() || items.back() != item); ++part)
      if (field.length(part) > 0) items.push_back(item);
  const std::size_t components =
      field.is_list ? field.details.integers[1] : std::max<std::size_t>(field.rows.longest(), 1);
  const bool has_counts = home == Home::corners || field.is_list;
  const std::string_view section = msh_field_sections[has_counts ? 2 : static_cast<std::size_t>(home)];

  to.writer.text(fmt::format("${}\n{}", section, header(field, components, items.size(), to)));
  to.writer.expect(items.size());
  write_records(to, items.size(), [&](auto& out, std::size_t row) {
    const Index item = items[row];
    if (out.is_text)
      out.put(tags[item]);
    else
      out.put(static_cast<int>(tags[item]));
    const std::size_t length = field.is_list ? field.length(item) / components * components : components;
    if (has_counts) out.put(static_cast<int>(field.is_list ? length / components : extents.length(item)));
    for (std::size_t part = first_part(item); part < first_part(item + 1); ++part) {
      const std::span<const double> numbers = field.numbers<double>(part);
      for (std::size_t c = 0; c < length; ++c) out.put(c < numbers.size() ? numbers[c] : 0.0);
    }
  });
  to.writer.text(fmt::format("{}$End{}\n", to.encoding == Encoding::ascii ? "" : "\n", section));
}

}  // namespace

void write_msh_fields(const MeshData& mesh, const MshLayout& layout, Destination& to) {
  std::vector<const Attribute*> written;
  const auto write_all = [&](const std::vector<Attribute>& attributes, Home home, const MshTags& tags) {
    for (const Attribute& attribute : attributes) {
      if (!is_field(attribute, home == Home::cells)) continue;
      written.push_back(&attribute);
      if (attribute.type() == ScalarType::float64)
        write_field(mesh, attribute, home, tags, to);
      else
        write_field(mesh, as_real(attribute, to), home, tags, to);
    }
  };
  write_all(mesh.vertex_attributes, Home::vertices, layout.node_tags);
  write_all(mesh.cell_attributes, Home::cells, layout.cell_tags);
  write_all(mesh.corner_attributes, Home::corners, layout.cell_tags);

  std::ranges::sort(written);
  const bool has_node_entities =
      !layout.is_version_2 || find(mesh.vertex_attributes, Role::parametric) != nullptr;
  const Attribute* node_entities = find(mesh.vertex_attributes, Role::entity);
  to.leave_out_attributes(mesh, [&](const Attribute& attribute) {
    if (&attribute == node_entities) return has_node_entities;
    if (attribute.role == Role::partitions || attribute.role == Role::ghosts)
      return layout.is_version_2 == (attribute.role == Role::partitions);
    return attribute.role >= Role::tag || std::ranges::binary_search(written, &attribute);
  });
}

}  // namespace weft::io
