#pragma once

#include <weft/topology/adjacency.hpp>

namespace weft {

/// Where a finite-element matrix has entries, as compressed sparse rows that ascend and include the diagonal.
/// With several `components`, unknown c of vertex v is row `components * v + c`. Throws ArgumentError past
/// `max_count` entries, or if a cell has more than `max_clique_corners` corners.
Adjacency sparsity_pattern(const Cpu& cpu, const Connectivity<Host>& cells, Index components = 1);

}  // namespace weft
