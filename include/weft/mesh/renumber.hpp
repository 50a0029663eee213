#pragma once

// Orderings of whole meshes.

#include <cstdint>
#include <string>
#include <vector>
#include <weft/mesh/mesh.hpp>
#include <weft/reorder/orderings.hpp>

namespace weft {

template <class Exec, class Cell, class T, Layout L, class S>
Ordering<S> hilbert_order(const Exec& exec, const Mesh<Cell, T, L, S>& mesh) {
  return hilbert_order(exec, mesh.points(), connectivity(exec, mesh));
}

template <class Exec, class Cell, class T, Layout L, class S>
Ordering<S> morton_order(const Exec& exec, const Mesh<Cell, T, L, S>& mesh) {
  return morton_order(exec, mesh.points(), connectivity(exec, mesh));
}

/// All of the cells, of any types. It may refer to the mesh.
Connectivity<Host> connectivity(const Cpu& cpu, const MeshData& mesh);
Connectivity<Host> connectivity(const Cpu& cpu, MeshData&& mesh) = delete;

/// Vertices are neighbours if they share a cell, a triangle of a strip, a step of a polyline or a periodic
/// link.
Graph vertex_graph(const Cpu& cpu, const MeshData& mesh);

enum class OrderMethod { hilbert, morton, rcm, metis, nested_dissection, vertex_cache, random };

struct OrderOptions {
  OrderMethod method = OrderMethod::hilbert;
  std::size_t parts = 64;  ///< For `metis`.
  std::uint64_t seed = 1;  ///< For `random`.
};

struct MeshOrdering : Ordering<Host> {
  /// For `metis`: the first new vertex of each part, and then the total.
  std::vector<Index> part_starts;
};

/// An ordering in which cells of the same groups, entity and type stay together, so that files stay compact.
MeshOrdering find_order(const Cpu& cpu, const MeshData& mesh, const OrderOptions& options = {});

/// Renumbers the vertices and cells, and all that belongs or refers to them. Returns a sentence for each
/// thing that it could not follow. Throws ArgumentError, and changes nothing, if a size does not match.
std::vector<std::string> renumber(const Cpu& cpu, MeshData& mesh, const Ordering<Host>& ordering);

}  // namespace weft
