// $GhostElements. Version 4.1 has a record for each cell, and 4.2 a block of cells for each pair of the
// partition that owns them and one where they are ghosts. Version 2 has both among the tags of a cell.

#include <fmt/core.h>

#include <map>
#include <utility>

#include "io/msh/reading.hpp"
#include "io/msh/writing.hpp"

namespace weft::io {
namespace {

/// For each cell that is a ghost somewhere: its owner, and then those partitions.
using GhostRows = std::map<Index, std::vector<int>>;

std::vector<int>& row_of(GhostRows& rows, Index cell, int owner, const MshReading& file) {
  std::vector<int>& row = rows.try_emplace(cell, 1, owner).first->second;
  if (row[0] != owner)
    file.in.fail(fmt::format("element {} cannot belong to both partition {} and {}", file.cell_tags[cell],
                             row[0], owner));
  return row;
}

GhostRows read_records(MshReading& file) {
  GhostRows rows;
  for (std::uint64_t left = file.size(); left > 0; --left) {
    const Index cell = file.cell();
    std::vector<int>& row = row_of(rows, cell, file.in.one<int>(), file);
    for (const int partition : file.list<int>()) row.push_back(partition);
  }
  return rows;
}

GhostRows read_blocks(MshReading& file) {
  GhostRows rows;
  const std::uint64_t blocks = file.size();
  file.size();  // the sum of their sizes
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const int owner = file.in.one<int>(), partition = file.in.one<int>();
    for (std::uint64_t left = file.size(); left > 0; --left)
      row_of(rows, file.cell(), owner, file).push_back(partition);
  }
  return rows;
}

template <class Sink>
void put_records(Sink& out, const Attribute& ghosts, std::span<const Index> cells, const MshTags& tags) {
  out.put(MshSize{cells.size()}), out.end_line();
  for (const Index cell : cells) {
    const auto partitions = ghosts.numbers<std::int32_t>(cell);
    out.put(tags[cell], partitions[0]), put_list(out, partitions.subspan(1)), out.end_line();
  }
}

template <class Sink>
void put_blocks(Sink& out, const Attribute& ghosts, std::span<const Index> cells, const MshTags& tags) {
  std::map<std::pair<int, int>, Tags> blocks;
  MshSize total = 0;
  for (const Index cell : cells) {
    const auto partitions = ghosts.numbers<std::int32_t>(cell);
    for (const int partition : partitions.subspan(1))
      blocks[{partitions[0], partition}].push_back(tags[cell]);
    total += partitions.size() - 1;
  }
  out.put(MshSize{blocks.size()}, total), out.end_line();
  for (const auto& [partitions, members] : blocks)
    out.put(partitions.first, partitions.second), put_list(out, members), out.end_line();
}

}  // namespace

void read_msh4_ghosts(MshReading& file) {
  Attribute ghosts("gmsh:ghosts", HostVector<std::int32_t>(), 1, Role::ghosts);
  auto& partitions = std::get<HostVector<std::int32_t>>(ghosts.values);
  ghosts.is_list = true;
  ghosts.row_of.assign(file.cell_tags.size(), no_row);
  for (const auto& [cell, row] : file.is_version_4_2 ? read_blocks(file) : read_records(file)) {
    partitions.insert(partitions.end(), row.begin(), row.end());
    ghosts.row_of[cell] = ghosts.rows.size();
    ghosts.rows.add(row.size());
  }
  file.mesh.cell_attributes.push_back(std::move(ghosts));
}

std::optional<Attribute> partition_labels(const MeshData& mesh) {
  std::map<std::pair<int, int>, int> owners;
  for (const Entity& entity : mesh.model.entities)
    if (!entity.partitions.empty()) owners[{entity.dimension, entity.tag}] = entity.partitions[0];
  const Attribute* entities = find(mesh.cell_attributes, Role::entity);
  const Attribute* ghosts = find(mesh.cell_attributes, Role::ghosts);
  if (ghosts == nullptr && (owners.empty() || entities == nullptr)) return std::nullopt;

  const auto partitions_of = [&](std::size_t cell) -> std::span<const std::int32_t> {
    if (ghosts != nullptr && ghosts->length(cell) > 0) return ghosts->numbers<std::int32_t>(cell);
    if (entities == nullptr) return {};
    const auto owner =
        owners.find({dimension_of(mesh.cells.type(cell)), static_cast<int>(entities->get(cell, 0))});
    return owner == owners.end() ? std::span<const int>() : std::span(&owner->second, 1);
  };
  Attribute labels("", HostVector<std::int32_t>(), 1, Role::partitions);
  auto& numbers = std::get<HostVector<std::int32_t>>(labels.values);
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    if (const auto partitions = partitions_of(cell); !partitions.empty()) {
      numbers.insert(numbers.end(), {static_cast<int>(partitions.size()), partitions[0]});
      // A ghost is negative. Unsigned, since a file may have any number here.
      for (const std::uint32_t ghost : partitions.subspan(1)) numbers.push_back(static_cast<int>(0 - ghost));
    }
    labels.rows.add(numbers.size() - labels.rows.total());
  }
  return labels;
}

void write_msh_ghosts(const MeshData& mesh, const MshLayout& layout, Destination& to) {
  for (const Attribute& ghosts : mesh.cell_attributes) {
    if (ghosts.role != Role::ghosts || layout.is_version_2) continue;
    std::vector<Index> cells;
    for (Index cell = 0; cell < mesh.cells.size(); ++cell)
      if (ghosts.length(cell) > 0) cells.push_back(cell);
    write_section(to, "GhostElements", [&](auto& out) {
      if (layout.is_version_4_2)
        put_blocks(out, ghosts, cells, layout.cell_tags);
      else
        put_records(out, ghosts, cells, layout.cell_tags);
    });
  }
}

}  // namespace weft::io
