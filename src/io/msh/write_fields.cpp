#include <fmt/format.h>

#include <algorithm>

#include "io/msh/writing.hpp"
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

class FieldWriter {
 public:
  FieldWriter(const MeshData& mesh, const Attribute& field, Home home, const MshLayout& layout,
              Destination& to)
      : cells_(mesh.cells),
        field_(field),
        home_(home),
        layout_(layout),
        tags_(home == Home::vertices ? layout.node_tags : layout.cell_tags),
        to_(to),
        components_(field.is_list ? field.details.integers[1]
                                  : std::max<std::size_t>(field.rows.longest(), 1)) {
    for (std::size_t item = 0; item < (home == Home::vertices ? mesh.vertex_count() : cells_.size()); ++item)
      for (std::size_t part = first_part(item);
           part < first_part(item + 1) && (items_.empty() || items_.back() != item); ++part)
        if (field.length(part) > 0) items_.push_back(item);
  }

  void write() {
    const std::string_view section = msh_field_sections[has_counts() ? 2 : static_cast<std::size_t>(home_)];
    open_section(to_, section);
    to_.writer.text(header(field_, components_, items_.size(), to_));
    layout_.is_version_4_2 ? write_blocks() : write_rows();
    close_section(to_, section);
  }

 private:
  bool has_counts() const { return home_ == Home::corners || field_.is_list; }
  std::size_t first_part(std::size_t item) const {
    return home_ == Home::corners ? cells_.extents.start(item) : item;
  }
  /// How many times the item has all components.
  std::size_t nodes_of(Index item) const {
    return field_.is_list ? field_.length(item) / components_ : first_part(item + 1) - first_part(item);
  }

  template <class Sink>
  void put_values(Sink& out, Index item) const {
    const std::size_t length = field_.is_list ? nodes_of(item) * components_ : components_;
    for (std::size_t part = first_part(item); part < first_part(item + 1); ++part) {
      const std::span<const double> numbers = field_.numbers<double>(part);
      for (std::size_t c = 0; c < length; ++c) out.put(c < numbers.size() ? numbers[c] : 0.0);
    }
  }

  void write_rows() {
    to_.writer.expect(items_.size());
    write_records(to_, items_.size(), [&](auto& out, std::size_t row) {
      const Index item = items_[row];
      if (out.is_text)
        out.put(tags_[item]);
      else
        out.put(static_cast<int>(tags_[item]));
      if (has_counts()) out.put(static_cast<int>(nodes_of(item)));
      put_values(out, item);
    });
  }

  /// Where there are counts, the items of a block have the same one, and the same type.
  std::vector<std::span<const Index>> find_blocks() const {
    const auto shape = [&](Index cell) {
      return std::tuple(cells_.type(cell), cells_.extents.length(cell), nodes_of(cell));
    };
    const auto differ = [&](Index a, Index b) { return has_counts() && shape(a) != shape(b); };
    std::vector<std::span<const Index>> blocks;
    for (std::span<const Index> rest = items_; !rest.empty(); rest = rest.subspan(blocks.back().size())) {
      const std::size_t last = std::ranges::adjacent_find(rest, differ) - rest.begin();
      blocks.push_back(rest.first(std::min(last + 1, rest.size())));
    }
    return blocks;
  }

  void write_blocks() {
    const std::vector<std::span<const Index>> blocks = find_blocks();
    TagRange range;
    for (const Index item : items_) range.add(tags_[item]);
    write_totals(to_, blocks.size(), items_.size(), range);
    to_.writer.expect(2 * items_.size());
    for (const std::span<const Index> block : blocks) {
      write_few(to_, [&, first = block.front()](auto& out) {
        if (has_counts())
          out.put(find_msh_type(cells_.type(first), cells_.extents.length(first))->number,
                  static_cast<int>(nodes_of(first)));
        out.put(MshSize{block.size()}), out.end_line();
      });
      write_records(to_, block.size(), [&](auto& out, std::size_t row) { out.put(tags_[block[row]]); });
      if (nodes_of(block.front()) > 0)
        write_records(to_, block.size(), [&](auto& out, std::size_t row) { put_values(out, block[row]); });
    }
  }

  const Cells& cells_;
  const Attribute& field_;
  Home home_;
  const MshLayout& layout_;
  const MshTags& tags_;
  Destination& to_;
  std::size_t components_;
  HostVector<Index> items_;  ///< Those that have a value.
};

}  // namespace

void write_msh_fields(const MeshData& mesh, const MshLayout& layout, Destination& to) {
  std::vector<const Attribute*> written;
  const auto write_all = [&](const std::vector<Attribute>& attributes, Home home) {
    for (const Attribute& attribute : attributes) {
      if (!is_field(attribute, home == Home::cells)) continue;
      written.push_back(&attribute);
      if (is_blank_physical(attribute)) continue;  // having no groups says the same
      if (attribute.type() == ScalarType::float64)
        FieldWriter(mesh, attribute, home, layout, to).write();
      else
        FieldWriter(mesh, as_real(attribute, to), home, layout, to).write();
    }
  };
  write_all(mesh.vertex_attributes, Home::vertices);
  write_all(mesh.cell_attributes, Home::cells);
  write_all(mesh.corner_attributes, Home::corners);

  std::ranges::sort(written);
  const bool has_node_entities =
      !layout.is_version_2 || find(mesh.vertex_attributes, Role::parametric) != nullptr;
  const Attribute* node_entities = find(mesh.vertex_attributes, Role::entity);
  const Attribute* simplices = find_simplices(mesh);
  to.leave_out_attributes(mesh, [&](const Attribute& attribute) {
    if (&attribute == simplices) return !layout.polytope_blocks.empty();
    if (&attribute == node_entities) return has_node_entities;
    if (attribute.role == Role::partitions) return layout.is_version_2;
    if (attribute.role == Role::ghosts)
      return !layout.is_version_2 || find(mesh.cell_attributes, Role::partitions) == nullptr;
    return attribute.role >= Role::tag || std::ranges::binary_search(written, &attribute);
  });
}

}  // namespace weft::io
