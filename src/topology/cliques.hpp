#pragma once

#include <weft/topology/adjacency.hpp>

namespace weft::detail {

enum class Diagonal { without, with };

/// For each vertex, those that share a cell with it, ascending. Throws ArgumentError past `max_count`
/// entries.
Adjacency join_cliques(const Cpu& cpu, const CellList& cells, Diagonal diagonal);

/// The most corners that one cell has.
std::size_t longest_cell(const Cpu& cpu, const CellList& cells);

}  // namespace weft::detail
