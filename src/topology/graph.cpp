#include <array>
#include <vector>
#include <weft/topology/graph.hpp>

#include "topology/cliques.hpp"

namespace weft {
namespace detail {
namespace {

Adjacency graph_of_cells(const Cpu& cpu, const CellList& list) {
  if (longest_cell(cpu, list) <= max_clique_corners) return join_cliques(cpu, list, Diagonal::without);
  require_at_most("corners, when some cells are very long,", list.corner_count, max_count / 2);
  std::vector<Index> ids;
  std::vector<Index> offsets{0};
  const auto add = [&](std::span<const Index> cell) {
    ids.insert(ids.end(), cell.begin(), cell.end());
    offsets.push_back(ids.size());
  };
  for (std::size_t c = 0; c < list.size; ++c) {
    const CellIds cell = list[c];
    if (cell.size() <= max_clique_corners)
      add(cell);
    else
      for (Index k = 0; k < cell.size(); ++k) add(std::array{cell[k], cell[(k + 1) % cell.size()]});
  }
  return join_cliques(cpu, {ids.data(), offsets.data(), 0, offsets.size() - 1, ids.size(), list.vertex_count},
                      Diagonal::without);
}

}  // namespace
}  // namespace detail

Graph::Graph(const Cpu& cpu, const Connectivity<Host>& cells)
    : Graph(detail::graph_of_cells(cpu, cells.list())) {}

Adjacency Graph::of_rows(const Cpu& cpu, const Connectivity<Host>& rows) {
  const detail::CellList& list = rows.list();
  detail::require_at_most("entries in a matrix", list.corner_count, max_count / 2);
  const detail::Buffer<Index> edges(cpu, 2 * list.corner_count);
  for_each(cpu, list.size, [&](std::size_t row) {
    for (std::size_t i = list.start(row); i < list.start(row + 1); ++i) {
      edges.data()[2 * i] = row;
      edges.data()[2 * i + 1] = list.ids[i];
    }
  });
  return detail::join_cliques(cpu, {edges.data(), nullptr, 2, list.corner_count, edges.size(), list.size},
                              detail::Diagonal::without);
}

}  // namespace weft
