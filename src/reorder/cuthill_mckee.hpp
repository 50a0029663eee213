#pragma once

#include <weft/reorder/permutation.hpp>
#include <weft/topology/graph.hpp>

namespace weft::detail {

/// One quick sweep through each component, which brings neighbours together.
Permutation<Host> breadth_first_order(const Cpu& cpu, const Graph& graph);

}  // namespace weft::detail
