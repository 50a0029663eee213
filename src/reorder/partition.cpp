// METIS divides the vertices, each weighted by its share of the cells around it, which is several times as
// fast as dividing the graph of the cells. Each cell then follows most of its corners.

#include <algorithm>
#include <map>
#include <weft/reorder/partition.hpp>

#include "exec/sort_unique.hpp"
#include "reorder/metis.hpp"

namespace weft {
namespace {

using detail::CellList;

std::vector<double> vertex_weights(const CellList& cells, std::span<const double> weights) {
  std::vector<double> shares(cells.vertex_count);
  for (std::size_t c = 0; c < cells.size; ++c)
    for (const Index v : cells[c]) shares[v] += weights[c] / cells[c].size();
  return shares;
}

/// A tie goes to the part that is lighter so far.
std::vector<Index> follow_corners(const CellList& cells, const std::vector<Index>& part_of_vertex,
                                  std::size_t parts, std::span<const double> weights) {
  std::vector<Index> part_of_cell(cells.size);
  std::vector<Index> votes(parts);
  std::vector<double> loads(parts);
  for (std::size_t c = 0; c < cells.size; ++c) {
    Index best = cells[c].size() == 0 ? c % parts : part_of_vertex[cells[c][0]];
    for (const Index v : cells[c]) {
      const Index part = part_of_vertex[v];
      ++votes[part];
      if (votes[part] > votes[best] || (votes[part] == votes[best] && loads[part] < loads[best])) best = part;
    }
    for (const Index v : cells[c]) votes[part_of_vertex[v]] = 0;
    loads[best] += weights[c];
    part_of_cell[c] = best;
  }
  return part_of_cell;
}

/// A vertex that has no cell in its own part goes to the part of its first cell.
std::vector<Index> owners_of(const CellList& cells, const std::vector<Index>& part_of_cell,
                             const std::vector<Index>& part_of_vertex) {
  std::vector<Index> owners = part_of_vertex;
  std::vector<bool> is_used(owners.size());
  for (std::size_t c = 0; c < cells.size; ++c) {
    for (const Index v : cells[c]) {
      if (!is_used[v] || part_of_cell[c] == part_of_vertex[v]) owners[v] = part_of_cell[c];
      is_used[v] = true;
    }
  }
  return owners;
}

void list_ghosts(const CellList& cells, const std::vector<Index>& owners, Index number, Part& part) {
  for (const Index c : part.cells)
    for (const Index v : cells[c])
      if (owners[v] != number) part.ghosts.push_back(v);
  part.ghosts.resize(detail::sort_unique(part.ghosts));
}

void list_neighbours(Partition& partition) {
  std::vector<std::map<Index, Neighbour>> found(partition.parts.size());
  for (Index number = 0; number < found.size(); ++number) {
    for (const Index v : partition.parts[number].ghosts) {
      const Index owner = partition.owner_of_vertex[v];
      found[number][owner].receive.push_back(v);
      found[owner][number].send.push_back(v);
    }
  }
  for (Index number = 0; number < found.size(); ++number)
    for (auto& [other, lists] : found[number])
      partition.parts[number].neighbours.push_back({other, std::move(lists.send), std::move(lists.receive)});
}

/// At most 1 each, so that no sum overflows.
std::vector<double> relative_weights(std::span<const double> weights, std::size_t count) {
  std::vector<double> relative(count, 1);
  const double highest = weights.empty() ? 0 : std::ranges::max(weights);
  for (std::size_t i = 0; i < count && highest > 0; ++i) relative[i] = weights[i] / highest;
  return relative;
}

}  // namespace

Partition partition_cells(const Cpu& cpu, const Connectivity<Host>& cells, std::size_t parts,
                          std::span<const double> weights) {
  detail::require_part_count(parts);
  detail::require_weights(weights, cells.size());
  const CellList& list = cells.list();
  const std::vector<double> relative = relative_weights(weights, list.size);
  const std::vector<Index> part_of_vertex =
      partition_vertices(cpu, Graph(cpu, cells), parts, vertex_weights(list, relative));

  Partition partition;
  partition.part_of_cell = follow_corners(list, part_of_vertex, parts, relative);
  partition.owner_of_vertex = owners_of(list, partition.part_of_cell, part_of_vertex);
  partition.parts.resize(parts);
  for (Index c = 0; c < list.size; ++c) partition.parts[partition.part_of_cell[c]].cells.push_back(c);
  for (Index v = 0; v < list.vertex_count; ++v)
    partition.parts[partition.owner_of_vertex[v]].owned.push_back(v);
  cpu.for_ranges(parts, 1, [&](std::size_t number, std::size_t /*end*/) {
    list_ghosts(list, partition.owner_of_vertex, number, partition.parts[number]);
  });
  list_neighbours(partition);
  return partition;
}

}  // namespace weft
