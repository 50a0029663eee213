// Weft's orderings beside Boost, METIS and meshoptimizer. Weft starts from the cells and orders them too; the
// graph peers get a ready graph.

#include <meshoptimizer.h>
#include <metis.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/cuthill_mckee_ordering.hpp>
#include <chrono>
#include <cstdio>
#include <functional>
#include <iostream>
#include <weft/weft.hpp>

namespace {

using weft::Index;
using Order = weft::Permutation<weft::Host>;

const weft::Cpu cpu;

struct Contender {
  const char* name;
  std::function<void()> run;
  std::function<std::string()> quality;  // of the latest run
};

void race(const std::vector<Contender>& contenders, const std::function<void()>& reset = [] {}) {
  constexpr int rounds = 7;
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 1; round <= rounds; ++round) {
    for (std::size_t c = 0; c < contenders.size(); ++c) {
      reset();
      const auto start = std::chrono::steady_clock::now();
      contenders[c].run();
      times[c].push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
      if (round < rounds) continue;
      std::ranges::sort(times[c]);
      std::printf("  %-36s %8.1f ms   %s\n", contenders[c].name, times[c][rounds / 2],
                  contenders[c].quality().c_str());
    }
  }
  std::fflush(stdout);
}

void race_on_graph(weft::View<const double, 3> points, const weft::HostVector<Index>& tets,
                   const std::string& only) {
  const auto cells = [&] { return weft::connectivity(cpu, weft::view<4>(tets), points.size()); };
  const weft::Graph graph(cpu, cells());
  Order order;
  std::vector<idx_t> first(graph.size());
  std::vector<idx_t> second(graph.size());
  const auto of_peer = [&] { return weft::permutation_from_old_of_new(cpu, weft::view<1>(first)); };
  const auto bandwidth = [&](const Order& of) {
    return "bandwidth " + std::to_string(weft::envelope(cpu, graph, of).bandwidth);
  };
  const auto fill = [&](const Order& of) { return "fill " + std::to_string(weft::cholesky_fill(graph, of)); };
  const auto cut = [&](const std::vector<Index>& part) {
    return "cut " + std::to_string(weft::edge_cut(cpu, graph, part, 64).edges);
  };
  const auto range_cut = [&] {
    return "cut of equal ranges " + std::to_string(weft::range_cut(cpu, graph, 64, order).edges);
  };

  std::vector<std::pair<Index, Index>> edges;
  for (Index v = 0; v < graph.size(); ++v)
    for (const Index other : graph[v]) edges.emplace_back(v, other);
  const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                           boost::no_property, Index, Index>
      for_boost(boost::edges_are_sorted, edges.begin(), edges.end(), graph.size());
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> as_in_its_manual(graph.size());
  for (const auto& [from, to] : edges)
    if (from < to) boost::add_edge(from, to, as_in_its_manual);
  std::vector<idx_t> offsets(graph.offsets().begin(), graph.offsets().end());
  std::vector<idx_t> neighbours(graph.entries().begin(), graph.entries().end());
  idx_t size = graph.size(), one = 1, parts = 64, cut_edges = 0;

  if (only.empty() || only == "hilbert")
    race({{"weft Hilbert", [&] { order = weft::hilbert_order(cpu, points, cells()).vertices; }, range_cut},
          {"weft graph alone", [&] { static_cast<void>(weft::Graph(cpu, cells())); }, [] { return ""; }}});
  if (only.empty() || only == "rcm")
    race({{"Boost RCM, adjacency list",
           [&] { boost::cuthill_mckee_ordering(as_in_its_manual, first.rbegin()); },
           [&] { return bandwidth(of_peer()); }},
          {"Boost RCM, compressed rows", [&] { boost::cuthill_mckee_ordering(for_boost, first.rbegin()); },
           [&] { return bandwidth(of_peer()); }},
          {"weft RCM", [&] { order = weft::rcm_order(cpu, cells()).vertices; },
           [&] { return bandwidth(order); }}});
  if (only.empty() || only == "metis")
    race({{"METIS k-way, 64 parts",
           [&] {
             METIS_PartGraphKway(&size, &one, offsets.data(), neighbours.data(), nullptr, nullptr, nullptr,
                                 &parts, nullptr, nullptr, nullptr, &cut_edges, first.data());
           },
           [&] { return cut({first.begin(), first.end()}); }},
          {"weft k-way order", [&] { weft::metis_order(cpu, cells(), 64); },
           [&] { return cut(weft::partition_vertices(cpu, graph, 64)); }}});
  if (only.empty() || only == "nested-dissection")
    race({{"METIS nested dissection",
           [&] {
             METIS_NodeND(&size, offsets.data(), neighbours.data(), nullptr, nullptr, first.data(),
                          second.data());
           },
           [&] { return fill(of_peer()); }},
          {"weft nested dissection", [&] { order = weft::nested_dissection_order(cpu, cells()).vertices; },
           [&] { return fill(order); }}});
}

/// Each contender leaves the points and triangles renumbered.
void race_on_triangles(weft::View<const double, 3> given, const weft::HostVector<Index>& triangles,
                       const std::string& only) {
  const std::size_t count = given.size();
  const std::vector<float> rounded(given.data(),
                                   given.data() + 3 * count);  // meshoptimizer sorts floats only
  std::vector<float> points;
  weft::HostVector<Index> ids;
  const auto reset = [&] {
    points = rounded;
    ids = triangles;
  };
  const auto cells = [&] { return weft::connectivity(cpu, weft::view<3>(ids), count); };
  const auto quality = [&] {
    return "ACMR " + std::to_string(weft::acmr(cells())) + ", overfetch " +
           std::to_string(weft::overfetch(cpu, cells()));
  };
  const auto apply = [&](const weft::Ordering<weft::Host>& ordering) {
    weft::permute(cpu, ordering.vertices, weft::view<3>(points));
    weft::renumber_cells(cpu, ordering, weft::view<3>(ids));
  };
  const auto fetch = [&] {
    meshopt_optimizeVertexFetch(points.data(), ids.data(), ids.size(), points.data(), count, 12);
  };

  if (only.empty() || only == "hilbert")
    race(
        {{"meshoptimizer spatial sort, fetch",
          [&] {
            meshopt_spatialSortTriangles(ids.data(), ids.data(), ids.size(), points.data(), count, 12);
            fetch();
          },
          quality},
         {"weft Hilbert", [&] { apply(weft::hilbert_order(cpu, weft::view<3>(points), cells())); }, quality}},
        reset);
  if (only.empty() || only == "vertex-cache")
    race({{"meshoptimizer vertex cache, fetch",
           [&] {
             meshopt_optimizeVertexCache(ids.data(), ids.data(), ids.size(), count);
             fetch();
           },
           quality},
          {"weft vertex cache", [&] { apply(weft::vertex_cache_order(cpu, weft::view<3>(points), cells())); },
           quality}},
         reset);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2)
    throw weft::ArgumentError("Usage: bench_reorder MESH [METHOD], for a mesh of tetrahedra or triangles");
  const weft::MeshData mesh = weft::read_mesh(argv[1]);
  const bool is_volume = mesh.cells.count(weft::CellType::tetrahedron) > 0;
  weft::HostVector<Index> ids;
  for (std::size_t c = 0; c < mesh.cells.size(); ++c)
    if (mesh.cells.type(c) == (is_volume ? weft::CellType::tetrahedron : weft::CellType::triangle))
      ids.insert(ids.end(), mesh.cells[c].begin(), mesh.cells[c].end());
  std::printf("%s: median of 7, Weft on %d threads\n", argv[1], cpu.threads());
  (is_volume ? race_on_graph : race_on_triangles)(mesh.points(), ids, argc > 2 ? argv[2] : "");
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
