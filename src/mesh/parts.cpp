#include "mesh/parts.hpp"

#include <algorithm>
#include <map>
#include <weft/reorder/partition.hpp>

#include "mesh/repeats.hpp"

namespace weft::detail {
namespace {

/// 1 for the cells of the highest dimension, which are the work, and 0 for those that mark their boundary.
std::vector<double> cell_weights(const Cells& cells) {
  std::vector<double> weights(cells.size());
  const int highest = cells.dimension();
  for (const CellBlock& block : cells.blocks)
    std::fill_n(&weights[block.first], block.count, dimension_of(block.type) == highest ? 1 : 0);
  return weights;
}

/// Moves each cell of no weight to the part of a cell that has all of its vertices, if there is one.
void follow_main_cells(const CellList& cells, std::span<const double> weights,
                       std::vector<Index>& part_of_cell) {
  if (std::ranges::count(weights, 0.0) == 0) return;
  std::vector<Index> valence(cells.vertex_count);
  for (Index c = 0; c < cells.size; ++c)
    for (const Index v : cells[c]) ++valence[v];
  std::multimap<Index, Index> starting_at;
  std::vector<bool> is_start(cells.vertex_count);
  for (Index c = 0; c < cells.size; ++c) {
    if (weights[c] != 0 || cells[c].size() == 0) continue;
    // At the hub of a fan, every spoke would meet every face.
    const Index start = std::ranges::min(cells[c], {}, [&](Index v) { return valence[v]; });
    starting_at.emplace(start, c);
    is_start[start] = true;
  }
  std::vector<Index> latest_cell(cells.vertex_count, max_count);
  for (Index c = 0; c < cells.size; ++c) {
    if (weights[c] == 0) continue;
    for (const Index v : cells[c]) latest_cell[v] = c;
    const auto is_corner = [&](Index v) { return latest_cell[v] == c; };
    for (const Index v : cells[c]) {
      if (!is_start[v]) continue;
      for (auto [lesser, end] = starting_at.equal_range(v); lesser != end; ++lesser)
        if (std::ranges::all_of(cells[lesser->second], is_corner))
          part_of_cell[lesser->second] = part_of_cell[c];
    }
  }
}

}  // namespace

std::vector<PartItems> divide_mesh(const Cpu& cpu, const MeshData& mesh, std::size_t parts,
                                   const Ordering<Host>& order) {
  const FirstCopies firsts(cpu, mesh);
  const Connectivity<Host> checked = connectivity(cpu, mesh);
  const CellList& cells = checked.list();
  std::vector<double> weights = cell_weights(mesh.cells);
  for (std::size_t c = 0; c < cells.size; ++c)
    if (firsts[c] != c) weights[c] = 0;
  Partition partition = partition_cells(cpu, checked, parts, weights);
  follow_main_cells(cells, weights, partition.part_of_cell);

  std::vector<PartItems> items(parts);
  for (std::size_t i = 0; i < cells.size; ++i) {
    const Index c = order.cells.old_of_new()[i];
    items[partition.part_of_cell[firsts[c]]].cells.push_back(c);
  }
  std::vector<Index> latest_part(cells.vertex_count, max_count);
  for (Index part = 0; part < parts; ++part)
    for (const Index c : items[part].cells)
      for (const Index v : cells[c])
        if (std::exchange(latest_part[v], part) != part) items[part].vertices.push_back(v);
  for (Index v = 0; v < latest_part.size(); ++v)
    if (latest_part[v] == max_count) items[partition.owner_of_vertex[v]].vertices.push_back(v);
  for (PartItems& part : items)
    std::ranges::sort(part.vertices, {}, [&](Index v) { return order.vertices.new_of_old()[v]; });
  return items;
}

void copy_part(const Cpu& cpu, const MeshData& mesh, const PartItems& items, std::span<Index> place,
               MeshData& part) {
  part.coordinates.resize(3 * items.vertices.size());
  for (Index v = 0; v < items.vertices.size(); ++v) {
    place[items.vertices[v]] = v;
    part.points().store(v, mesh.points().load(items.vertices[v]));
  }
  part.cells.clear();
  for (const Index c : items.cells) {
    for (const Index v : mesh.cells[c]) part.cells.corners.push_back(v == strip_restart ? v : place[v]);
    part.cells.close_cell(mesh.cells.type(c), mesh.cells[c].size());
  }
  const auto gathered = [&](const std::vector<Attribute>& attributes, std::span<const Index> chosen) {
    std::vector<Attribute> result;
    result.reserve(attributes.size());
    for (const Attribute& attribute : attributes) result.push_back(attribute.gather(chosen, cpu));
    return result;
  };
  part.vertex_attributes = gathered(mesh.vertex_attributes, items.vertices);
  part.cell_attributes = gathered(mesh.cell_attributes, items.cells);
}

}  // namespace weft::detail
