#pragma once

#include <cstddef>
#include <span>
#include <vector>
#include <weft/reorder/orderings.hpp>

namespace weft::detail {

/// Throws ArgumentError for 0, and past `max_parts`.
void require_part_count(std::size_t parts);

/// Throws ArgumentError unless there are none, or `count` that are finite and not negative.
void require_weights(std::span<const double> weights, std::size_t count);

/// Also gives the first new vertex of each part, and then the total.
Permutation<Host> metis_order(const Cpu& cpu, const Graph& graph, std::size_t parts,
                              std::vector<Index>& part_starts);

}  // namespace weft::detail
