#include <weft/topology/graph.hpp>
#include <weft/topology/sparsity.hpp>

#include "exec/primitives.hpp"
#include "topology/cliques.hpp"

namespace weft {

using namespace detail;

Adjacency sparsity_pattern(const Cpu& cpu, const Connectivity<Host>& cells, Index components) {
  if (components == 0) throw ArgumentError("sparsity_pattern: a vertex needs at least one component");
  require_at_most("corners of a cell in a sparsity pattern", longest_cell(cpu, cells.list()),
                  max_clique_corners);
  Adjacency blocks = join_cliques(cpu, cells.list(), Diagonal::with);
  if (components == 1) return blocks;
  require_at_most("blocks in a sparsity pattern", blocks.entries().size(),
                  max_count / components / components);

  const std::size_t rows = blocks.size() * components;
  Buffer<Index> offsets =
      run_starts(cpu, rows, [&](std::size_t row) { return blocks[row / components].size() * components; });
  Buffer<Index> columns(cpu, offsets.data()[rows]);
  for_each(cpu, rows, [&](std::size_t row) {
    Index* next = columns.data() + offsets.data()[row];
    for (const Index vertex : blocks[row / components])
      for (Index c = 0; c < components; ++c) *next++ = vertex * components + c;
  });
  return {std::move(offsets), std::move(columns)};
}

}  // namespace weft
