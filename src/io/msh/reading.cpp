#include "io/msh/reading.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace weft::io {
namespace {

const TagIndex& up_to_date(TagIndex& index, const Tags& tags, const NumberReader& in, const char* items) {
  if (index.size() != tags.size()) index = TagIndex(tags);
  if (const auto tag = index.repeated_tag())
    in.fail(fmt::format("two {} before this have the tag {}", items, *tag));
  return index;
}

void require_below_limit(const NumberReader& in, std::size_t before, std::uint64_t more, const char* items) {
  if (more > max_count - before) in.fail(fmt::format("more {} than the limit of {}", items, max_count));
}

}  // namespace

const TagIndex& MshReading::nodes() { return up_to_date(node_index, node_tags, in, "nodes"); }
const TagIndex& MshReading::cells() { return up_to_date(cell_index, cell_tags, in, "elements"); }

void MshReading::check_field_memory() const {
  constexpr std::size_t items_for_each_byte = 64;
  const std::size_t items = mesh.vertex_attributes.size() * node_tags.size() +
                            mesh.cell_attributes.size() * cell_tags.size() +
                            mesh.corner_attributes.size() * mesh.cells.corners.size();
  if (items / items_for_each_byte > in.file().bytes().size())
    in.fail(
        fmt::format("the fields are too many and too sparse: the limit is {} items for each byte of the file",
                    items_for_each_byte));
}

Group& MshReading::physical_group(int dimension, int tag) {
  if (tag == std::numeric_limits<int>::min()) in.fail(fmt::format("{} is no physical tag", tag));
  tag = std::abs(tag);  // the sign is a direction
  return physical_groups.try_emplace({dimension, tag}, Group{GroupKind::physical, "", {}, dimension, tag})
      .first->second;
}

const MshType& MshReading::cell_type(std::int64_t number) const {
  const MshType* type = find_msh_type(number);
  if (type == nullptr) in.fail(fmt::format("{} is not an element type that Weft knows", number));
  return *type;
}

std::size_t MshReading::add_nodes(std::uint64_t count) {
  const std::size_t before = node_tags.size();
  in.require(count, {4, 28}, "nodes");
  require_below_limit(in, before, count, "nodes");
  node_tags.resize(before + count);
  mesh.coordinates.resize(3 * node_tags.size());
  return before;
}

std::size_t MshReading::add_cells(std::uint64_t count) {
  const std::size_t before = cell_tags.size();
  in.require(count, {2, 8}, "elements");
  require_below_limit(in, before, count, "elements");
  cell_tags.resize(before + count);
  cell_entities.resize(before + count);
  return before;
}

std::uint64_t MshReading::size() {
  return size_bytes == 8 ? in.one<std::uint64_t>() : in.one<std::uint32_t>();
}

int MshReading::dimension() {
  const auto value = in.one<std::int32_t>();
  if (value < 0 || value > 3) in.fail(fmt::format("{} is not a dimension from 0 to 3", value));
  return value;
}

Index MshReading::node() {
  const std::uint64_t tag = size();
  const Index vertex = nodes().find(tag);
  if (vertex == no_row) in.fail(fmt::format("{} {}", tag, unknown_node));
  return vertex;
}

Index MshReading::cell() {
  const std::uint64_t tag = size();
  const Index found = cells().find(tag);
  if (found == no_row) in.fail(fmt::format("{} {}", tag, unknown_element));
  return found;
}

/// Gmsh puts all pairs into the file of each partition.
HostVector<Index> MshReading::periodic_pairs() {
  const bool may_be_piece =
      mesh.model.partition_count > 0 || find(mesh.cell_attributes, Role::partitions) != nullptr;
  HostVector<Index> pairs;
  for (std::uint64_t left = size(); left > 0; --left) {
    const std::array tags{size(), size()};
    const std::array vertices{nodes().find(tags[0]), nodes().find(tags[1])};
    if (vertices[0] != no_row && vertices[1] != no_row)
      pairs.insert(pairs.end(), vertices.begin(), vertices.end());
    else if (may_be_piece)
      foreign_pairs.insert(foreign_pairs.end(), tags.begin(), tags.end());
    else
      in.fail(fmt::format("{} {}", tags[vertices[0] == no_row ? 0 : 1], unknown_node));
  }
  return pairs;
}

std::uint64_t MshReading::count_line() {
  const auto count = take<std::uint64_t>(in.text());
  if (!in.is_text()) in.text().next_line();
  return count;
}

std::string read_msh_string(Scanner& in) {
  if (!in.more()) in.fail_missing("a name");
  std::string_view line = in.rest_of_line();
  if (line.size() >= 2 && line.front() == '"' && line.rfind('"') > 0)
    line = line.substr(1, line.rfind('"') - 1);
  return std::string(line);
}

}  // namespace weft::io
