#pragma once

// Orderings that run on the CPU. Those of a `Graph` number its vertices; those of a `Connectivity` number the
// cells too. Each is a full permutation, the same on every run and for any thread count.
//
// Calls of METIS take turns, and no other thread may call `rand` meanwhile. They throw ArgumentError past
// 2³¹ − 1 vertices and entries together, and Error if METIS fails.

#include <cstdint>
#include <functional>
#include <weft/reorder/curves.hpp>
#include <weft/topology/graph.hpp>

namespace weft {

/// Reverse Cuthill-McKee, for a small bandwidth.
Permutation<Host> rcm_order(const Cpu& cpu, const Graph& graph);
Ordering<Host> rcm_order(const Cpu& cpu, const Connectivity<Host>& cells);

/// The parts of `partition_vertices` one after another, each in Cuthill-McKee order.
Permutation<Host> metis_order(const Cpu& cpu, const Graph& graph, std::size_t parts);
Ordering<Host> metis_order(const Cpu& cpu, const Connectivity<Host>& cells, std::size_t parts);

/// METIS's nested dissection, for little fill in a Cholesky factor.
Permutation<Host> nested_dissection_order(const Cpu& cpu, const Graph& graph);
Ordering<Host> nested_dissection_order(const Cpu& cpu, const Connectivity<Host>& cells);

/// A shuffle that depends only on the seed, on every platform.
Permutation<Host> random_order(const Cpu& cpu, std::size_t count, std::uint64_t seed);
Ordering<Host> random_order(const Cpu& cpu, const Connectivity<Host>& cells, std::uint64_t seed);

namespace detail {

/// `nearby()` is an order in which neighbouring cells are close. A small mesh does without.
Permutation<Host> cache_order_of_cells(const Cpu& cpu, const CellList& cells,
                                       const std::function<Permutation<Host>()>& nearby);
/// Vertices as the ordered cells first name them, and then the unused ones.
Permutation<Host> first_use_order(const Cpu& cpu, const CellList& cells, const Permutation<Host>& order);

}  // namespace detail

/// For drawing: cells in meshoptimizer's order for a vertex cache, and vertices in order of first use. Cells
/// that are not triangles count as fans of triangles.
template <Viewable Points>
Ordering<Host> vertex_cache_order(const Cpu& cpu, const Points& points, const Connectivity<Host>& cells) {
  detail::require_size("vertices to order", points.view().size(), cells.vertex_count());
  const auto order = detail::cache_order_of_cells(cpu, cells.list(),
                                                  [&] { return hilbert_order(cpu, points, cells).cells; });
  return {detail::first_use_order(cpu, cells.list(), order), order};
}

}  // namespace weft
