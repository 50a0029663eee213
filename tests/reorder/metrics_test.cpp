#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include "reorder/support.hpp"
#include "support/catch.hpp"

using weft::Index;

namespace {
const weft::Cpu cpu;
}

TEST_CASE("the graph joins the vertices that share a cell") {
  const TestSurface surface = GENERATE(soup(5000, 20000, 3, 1), soup(200, 300, 40, 2), cone(300),
                                       soup(5, 0, 3, 3), soup(60000, 60, 120, 4));
  const weft::Graph graph(weft::Cpu(3), cells_of(surface));
  const auto expected = neighbour_sets(surface);
  REQUIRE(graph.size() == expected.size());
  std::size_t wrong_rows = 0;
  for (std::size_t v = 0; v < graph.size(); ++v) wrong_rows += !std::ranges::equal(graph[v], expected[v]);
  CHECK(wrong_rows == 0);
}

TEST_CASE("a matrix gives a symmetric graph with no diagonal") {
  const std::vector<long> offsets{0, 4, 5, 5};
  std::vector<int> columns{2, 0, 1, 2, 0};
  const weft::Graph graph(cpu, weft::view<1>(offsets), weft::view<1>(columns));
  CHECK(std::ranges::equal(graph.offsets(), std::vector<Index>{0, 2, 3, 4}));
  CHECK(std::ranges::equal(graph.entries(), std::vector<Index>{1, 2, 0, 0}));
  columns[1] = 3;
  CHECK_THROWS_AS(weft::Graph(cpu, weft::view<1>(offsets), weft::view<1>(columns)), weft::ArgumentError);
}

TEST_CASE("graph metrics agree with their definitions") {
  const TestSurface surface = GENERATE(soup(120, 40, 4, 1), soup(90, 100, 3, 2), sheet(11, 9), sheet(25, 20));
  const auto order = weft::random_order(cpu, cells_of(surface), 9);
  auto sets = neighbour_sets(renumbered(surface, order));
  std::uint64_t bandwidth = 0, profile = 0, cut = 0, fill = 0;
  for (Index v = 0; v < sets.size(); ++v) {
    const Index reach = sets[v].empty() ? 0 : v - std::min(v, *sets[v].begin());
    bandwidth = std::max<std::uint64_t>(bandwidth, reach);
    profile += reach;
    for (const Index other : sets[v])
      cut += other > v && 3 * other / sets.size() != 3 * v / sets.size() ? 1 : 0;
  }
  for (Index v = 0; v < sets.size(); ++v) {  // eliminating a vertex joins its later neighbours
    const std::vector<Index> later(sets[v].upper_bound(v), sets[v].end());
    fill += 1 + later.size();
    for (const Index other : later) sets[other].insert(later.begin(), later.end());
  }
  const weft::Graph graph(cpu, cells_of(surface));
  CHECK(weft::envelope(cpu, graph, order.vertices).bandwidth == bandwidth);
  CHECK(weft::envelope(cpu, graph, order.vertices).profile == profile);
  CHECK(weft::range_cut(cpu, graph, 3, order.vertices).edges == cut);
  CHECK(weft::cholesky_fill(graph, order.vertices) == fill);
  CHECK(weft::edge_cut(cpu, graph, std::vector<Index>(graph.size(), 1), 4).balance == 4);
  CHECK_THROWS_AS(weft::cholesky_fill(graph, order.cells), weft::ArgumentError);
}

TEST_CASE("a range cut is the edge cut of equal ranges") {
  const TestSurface surface = sheet(12, 10);
  const auto cells = cells_of(surface);
  const weft::Graph graph(cpu, cells);
  const auto order = weft::random_order(cpu, cells, 1).vertices;
  const std::size_t parts = GENERATE(1, 2, 11, 64, 1000);
  std::vector<Index> part_of = listed(order.new_of_old());
  for (Index& part : part_of) part = part * parts / graph.size();
  const weft::Cut expected = weft::edge_cut(cpu, graph, part_of, parts);
  CHECK(weft::range_cut(cpu, graph, parts, order).edges == expected.edges);
  CHECK(weft::range_cut(cpu, graph, parts, order).balance == expected.balance);
}

TEST_CASE("cache metrics agree with meshoptimizer and with a plain count") {
  const TestSurface surface = shuffled(sheet(120, 100), 1);
  const auto cells = cells_of(surface);
  for (const auto& order : {weft::rcm_order(cpu, cells), weft::random_order(cpu, cells, 1)}) {
    const std::vector<Index> ids = renumbered(surface, order).corners;
    const std::size_t vertices = surface.vertex_count();
    CHECK(std::abs(weft::acmr(cells, order) -
                   meshopt_analyzeVertexCache(ids.data(), ids.size(), vertices, 16, 0, 0).acmr) < 1e-6);
    CHECK(std::abs(weft::overfetch(cpu, cells, order) -
                   meshopt_analyzeVertexFetch(ids.data(), ids.size(), vertices, 24).overfetch) < 1e-5);
    for (const int threads : {1, 3, 40})
      CHECK(weft::overfetch(weft::Cpu(threads), cells, order) == weft::overfetch(cpu, cells, order));
    const auto moved = weft::connectivity(cpu, weft::view<3>(ids), vertices);
    CHECK(weft::acmr(moved) == weft::acmr(cells, order));
    CHECK(std::abs(weft::overfetch(cpu, moved, {}, 200) -
                   meshopt_analyzeVertexFetch(ids.data(), ids.size(), vertices, 200).overfetch) < 1e-5);
    CHECK(weft::acmr(moved, {}, SIZE_MAX) == static_cast<double>(vertices) / cells.size());
    std::set<std::pair<std::size_t, Index>> touches;
    for (std::size_t i = 0; i < ids.size(); ++i)
      for (const Index byte : {0, 23}) touches.emplace(i / 96, (24 * ids[i] + byte) / 128);
    CHECK(weft::lines_per_warp(cpu, cells, order) == touches.size() / 750.0);
  }
}
