#pragma once

// What a numbering costs. Each function measures the graph or mesh as it would be after the given order, or
// as it is if that is empty, and throws ArgumentError if the sizes differ. Lower is better.

#include <cstddef>
#include <cstdint>
#include <span>
#include <weft/reorder/permutation.hpp>
#include <weft/topology/graph.hpp>

namespace weft {

struct Envelope {
  std::uint64_t bandwidth = 0;  ///< The largest difference between the numbers of two neighbours.
  std::uint64_t profile = 0;    ///< The sum over the vertices of the distance down to their lowest neighbour.
};

Envelope envelope(const Cpu& cpu, const Graph& graph, const Permutation<Host>& order = {});

/// The entries of the Cholesky factor, with its diagonal. The time is nearly linear in the size of the graph.
std::uint64_t cholesky_fill(const Graph& graph, const Permutation<Host>& order = {});

struct Cut {
  std::uint64_t edges = 0;  ///< That join two parts.
  double balance = 1;       ///< The vertices of the largest part over those of the average one.
};

/// `part_of_vertex` has a number below `parts` for each vertex.
Cut edge_cut(const Cpu& cpu, const Graph& graph, std::span<const Index> part_of_vertex, std::size_t parts);
/// The same for equal ranges of vertex numbers.
Cut range_cut(const Cpu& cpu, const Graph& graph, std::size_t parts, const Permutation<Host>& order = {});

/// The average cache miss ratio: vertices for each cell that miss a first-in, first-out cache.
double acmr(const Connectivity<Host>& cells, const Ordering<Host>& order = {}, std::size_t cache_size = 16);

/// Bytes fetched over bytes used, through a direct-mapped cache of 128 KiB in lines of 64.
double overfetch(const Cpu& cpu, const Connectivity<Host>& cells, const Ordering<Host>& order = {},
                 std::size_t vertex_bytes = 24);

/// The 128-byte lines of vertex data that a warp of 32 consecutive cells touches, on average.
double lines_per_warp(const Cpu& cpu, const Connectivity<Host>& cells, const Ordering<Host>& order = {},
                      std::size_t vertex_bytes = 24);

}  // namespace weft
