#include "survey/host.hpp"

#include <weft/weft.hpp>

#include "survey/peers.hpp"

using namespace weft;

void time_host_features(const Stopwatch& time, MeshData& data) {
  const Cpu cpu;
  const std::size_t ids = 4 * data.cells.corners.size();
  const std::size_t whole = ids + 8 * data.coordinates.size();
  const auto cells = connectivity(cpu, data);
  const Graph graph(cpu, cells);
  const std::size_t edges = 4 * (graph.entries().size() + graph.size());
  time("cells at vertices", 2 * ids, [&] { vertex_cells(cpu, cells); });
  time("graph", ids + edges, [&] { const Graph built(cpu, cells); });
  time("sparsity", ids + edges, [&] { sparsity_pattern(cpu, cells); });
  time("RCM", edges, [&] { rcm_order(cpu, graph); });
  time("envelope", edges, [&] { envelope(cpu, graph); });
  time("range cut", edges, [&] { range_cut(cpu, graph, 64); });
  time("Cholesky fill", edges, [&] { cholesky_fill(graph); });
  time("ACMR", ids, [&] { acmr(cells); });
  time("overfetch", ids, [&] { overfetch(cpu, cells); });
  time("lines per warp", ids, [&] { lines_per_warp(cpu, cells); });
  time("inspect", whole, [&] { inspect(cpu, data); });
  if (data.cells.dimension() == 3) time("boundary", whole, [&] { extract_boundary(cpu, data); });
  if (data.cells.dimension() == 2)
    time("vertex cache order", whole, [&] { vertex_cache_order(cpu, data.points(), cells); });
  time_peers(time, data, graph);
  time("order and renumber a file's mesh", 2 * whole, [&] { renumber(cpu, data, find_order(cpu, data)); });
}
