#include <algorithm>
#include <numeric>
#include <weft/mesh/renumber.hpp>
#include <weft/mesh/renumber_data.hpp>

#include "reorder/make_permutation.hpp"
#include "reorder/metis.hpp"

namespace weft {
namespace {

/// `keep` holds what the result refers to.
Connectivity<Host> checked(const Cpu& cpu, const HostVector<Index>& corners, const Extents& extents,
                           std::size_t vertex_count, std::shared_ptr<const void> keep) {
  const auto offsets = extents.offsets();
  const auto flat = extents.uniform() ? connectivity(cpu, view<1>(corners), vertex_count)
                                      : connectivity(cpu, view<1>(corners), view<1>(offsets), vertex_count);
  detail::CellList list = flat.list();
  detail::require_size("corners of the mesh", corners.size(), extents.total());
  if (extents.uniform()) list.arity = extents.longest();
  list.size = extents.size();
  return {list, std::make_shared<std::pair<Connectivity<Host>, std::shared_ptr<const void>>>(
                    flat, std::move(keep))};
}

/// How many corners in a row are neighbours, or 0 for all.
std::size_t window_of(CellType type) {
  return type == CellType::triangle_strip ? 3
         : type == CellType::polyline     ? 2
         : type == CellType::point_set    ? 1
                                          : 0;
}

Permutation<Host> order_of_vertices(const Cpu& cpu, const MeshData& mesh, const OrderOptions& options,
                                    std::vector<Index>& part_starts) {
  switch (options.method) {
    case OrderMethod::morton:
      return morton_order(cpu, mesh.points());
    case OrderMethod::rcm:
      return rcm_order(cpu, vertex_graph(cpu, mesh));
    case OrderMethod::metis:
      return detail::metis_order(cpu, vertex_graph(cpu, mesh), options.parts, part_starts);
    case OrderMethod::nested_dissection:
      return nested_dissection_order(cpu, vertex_graph(cpu, mesh));
    default:
      return hilbert_order(cpu, mesh.points());
  }
}

}  // namespace

Connectivity<Host> connectivity(const Cpu& cpu, const MeshData& mesh) {
  if (mesh.cells.count(CellType::triangle_strip) == 0)
    return checked(cpu, mesh.cells.corners, mesh.cells.extents, mesh.vertex_count(), nullptr);
  const auto corners = std::make_shared<HostVector<Index>>();
  Extents extents;
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    const std::size_t before = corners->size();
    std::ranges::remove_copy(mesh.cells[cell], std::back_inserter(*corners), strip_restart);
    extents.add(corners->size() - before);
  }
  return checked(cpu, *corners, extents, mesh.vertex_count(), corners);
}

Graph vertex_graph(const Cpu& cpu, const MeshData& mesh) {
  HostVector<Index> corners = detail::periodic_pairs(mesh);
  const auto is_whole = [](const CellBlock& block) { return window_of(block.type) == 0; };
  if (corners.empty() && std::ranges::all_of(mesh.cells.blocks, is_whole))
    return {cpu, connectivity(cpu, mesh)};
  Extents extents(corners.size() / 2, 2);
  const auto add = [&](std::span<const Index> clique) {
    if (std::ranges::contains(clique, strip_restart)) return;
    corners.insert(corners.end(), clique.begin(), clique.end());
    extents.add(clique.size());
  };
  for (const CellBlock& block : mesh.cells.blocks) {
    const std::size_t window = window_of(block.type);
    for (std::size_t c = block.first; c < block.end(); ++c) {
      if (window == 0) add(mesh.cells[c]);
      for (std::size_t k = 0; window > 1 && k + window <= mesh.cells[c].size(); ++k)
        add(mesh.cells[c].subspan(k, window));
    }
  }
  return {cpu, checked(cpu, corners, extents, mesh.vertex_count(), nullptr)};
}

MeshOrdering find_order(const Cpu& cpu, const MeshData& mesh, const OrderOptions& options) {
  const Connectivity<Host> cells = connectivity(cpu, mesh);
  const HostVector<Index> classes = detail::cell_classes(mesh);
  const auto by_class = [&](const Permutation<Host>& order) {
    return classes.empty() ? order : detail::grouped(cpu, order, classes.data(), std::ranges::max(classes));
  };
  std::vector<Index> part_starts;
  Ordering<Host> found = options.method == OrderMethod::random
                             ? random_order(cpu, cells, options.seed)
                             : order_cells(cpu, cells, order_of_vertices(cpu, mesh, options, part_starts));
  found.cells = by_class(found.cells);
  if (options.method == OrderMethod::vertex_cache) {
    found.cells = by_class(detail::cache_order_of_cells(cpu, cells.list(), [&] { return found.cells; }));
    found.vertices = detail::first_use_order(cpu, cells.list(), found.cells);
  }
  return {found, part_starts};
}

std::vector<std::string> renumber(const Cpu& cpu, MeshData& mesh, const Ordering<Host>& ordering) {
  detail::require_size("renumber: vertices in the ordering", ordering.vertices.size(), mesh.vertex_count());
  detail::require_size("renumber: cells in the ordering", ordering.cells.size(), mesh.cells.size());
  validate(cpu, mesh);
  return detail::renumber_data(cpu, mesh, {ordering.vertices.old_of_new().data(), ordering.vertices.size()},
                               {ordering.cells.old_of_new().data(), ordering.cells.size()});
}

}  // namespace weft
