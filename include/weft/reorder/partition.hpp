#pragma once

// Partitions through METIS, the same on every run. Each function throws ArgumentError if `parts` is 0 or past
// `max_parts`, if there is not one weight for each item, or if a weight is negative or not finite. Without
// weights, all items count alike. Parts are empty where there is too little to fill them. Threads and the
// limits of METIS are as in orderings.hpp.

#include <cstddef>
#include <span>
#include <vector>
#include <weft/topology/graph.hpp>

namespace weft {

inline constexpr std::size_t max_parts = std::size_t{1} << 20;

/// The part of each vertex, for parts of nearly equal weight with few edges between them.
std::vector<Index> partition_vertices(const Cpu& cpu, const Graph& graph, std::size_t parts,
                                      std::span<const double> weights = {});

/// What one part exchanges with another. One side's `send` is the other's `receive`.
struct Neighbour {
  Index part;
  std::vector<Index> send;     ///< Owned here, and ghosts there.
  std::vector<Index> receive;  ///< Owned there, and ghosts here.
};

/// All lists ascend, and hold the mesh's own numbers.
struct Part {
  std::vector<Index> cells;
  std::vector<Index> owned;   ///< Each vertex has one owner, which has a cell at it if any part does.
  std::vector<Index> ghosts;  ///< The other vertices of `cells`.
  std::vector<Neighbour> neighbours;
};

struct Partition {
  std::vector<Index> part_of_cell;
  std::vector<Index> owner_of_vertex;
  std::vector<Part> parts;
};

/// Divides the cells, with a weight for each.
Partition partition_cells(const Cpu& cpu, const Connectivity<Host>& cells, std::size_t parts,
                          std::span<const double> weights = {});

}  // namespace weft
