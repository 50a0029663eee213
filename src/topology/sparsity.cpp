#include <algorithm>
#include <weft/topology/graph.hpp>
#include <weft/topology/sparsity.hpp>

#include "exec/primitives.hpp"

namespace weft {

using namespace detail;

Adjacency sparsity_pattern(const Cpu& cpu, const Connectivity<Host>& cells, Index components) {
  if (components == 0) throw ArgumentError("sparsity_pattern: a vertex needs at least one component");
  std::size_t longest = cells.list().arity;
  if (longest == 0)
    for (std::size_t c = 0; c < cells.size(); ++c)
      longest = std::max<std::size_t>(longest, cells.list()[c].size());
  require_at_most("corners of a cell in a sparsity pattern", longest, max_clique_corners);
  const Graph graph(cpu, cells);
  require_at_most("blocks in a sparsity pattern", graph.entries().size() + graph.size(),
                  max_count / components / components);

  const std::size_t rows = graph.size() * components;
  Buffer<Index> offsets = run_starts(
      cpu, rows, [&](std::size_t row) { return (graph[row / components].size() + 1) * components; });
  Buffer<Index> columns(cpu, offsets.data()[rows]);
  for_each(cpu, rows, [&](std::size_t row) {
    Index* next = columns.data() + offsets.data()[row];
    const auto add = [&](Index vertex) {
      for (Index c = 0; c < components; ++c) *next++ = vertex * components + c;
    };
    const Index vertex = row / components;
    const auto neighbours = graph[vertex];
    const auto later = std::ranges::lower_bound(neighbours, vertex);
    std::for_each(neighbours.begin(), later, add);
    add(vertex);
    std::for_each(later, neighbours.end(), add);
  });
  return {std::move(offsets), std::move(columns)};
}

}  // namespace weft
