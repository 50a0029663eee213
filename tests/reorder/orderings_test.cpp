#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "reorder/support.hpp"
#include "support/catch.hpp"

using weft::Index;

namespace {

const weft::Cpu cpu;

std::vector<weft::Ordering<weft::Host>> all_orderings(const weft::Cpu& on, const TestSurface& surface,
                                                      std::size_t parts) {
  const auto points = weft::view<3>(surface.coordinates);
  const auto cells = cells_of(surface);
  return {weft::hilbert_order(on, points, cells),
          weft::morton_order(on, points, cells),
          weft::rcm_order(on, cells),
          weft::metis_order(on, cells, parts),
          weft::nested_dissection_order(on, cells),
          weft::vertex_cache_order(on, points, cells),
          weft::random_order(on, cells, 7)};
}

bool is_bijection(const weft::Permutation<weft::Host>& permutation, std::size_t count) {
  if (permutation.size() != count) return false;
  for (Index i = 0; i < count; ++i) {
    const Index place = permutation.new_of_old()(i, 0);
    if (place >= count || permutation.old_of_new()(place, 0) != i) return false;
  }
  return true;
}

TestSurface awkward(int kind) {
  TestSurface surface = kind == 0   ? TestSurface{}
                        : kind == 1 ? soup(300, 0, 3, 1)
                        : kind == 2 ? soup(400, 150, 9, 2)
                        : kind == 3 ? cone(700)
                                    : cube();
  if (kind == 5) std::ranges::fill(surface.coordinates, 3.0);
  if (kind == 6)
    for (int i = 0; i < 40; ++i) surface.append(sheet(2, 3));
  if (kind == 7) {
    std::vector<Index> ring(500);
    for (Index& v : ring) v = surface.add_vertex(0, 0, 1e300);
    for (const auto& face : {ring, {}, {1}, {2, 2}}) surface.add_face(face);
    surface.coordinates[0] = NAN;
    surface.coordinates[4] = -INFINITY;
  }
  return surface;
}

}  // namespace

TEST_CASE("every ordering is a bijection that repeats, and its inverse restores the mesh") {
  const TestSurface surface = awkward(GENERATE(range(0, 8)));
  const std::size_t parts = GENERATE(1, 5, 2000);
  const auto orderings = all_orderings(cpu, surface, parts);
  const auto again = all_orderings(weft::Cpu(3), surface, parts);
  for (std::size_t i = 0; i < orderings.size(); ++i) {
    CAPTURE(i);
    REQUIRE(is_bijection(orderings[i].vertices, surface.vertex_count()));
    REQUIRE(is_bijection(orderings[i].cells, surface.face_count()));
    CHECK(listed(orderings[i].vertices.new_of_old()) == listed(again[i].vertices.new_of_old()));
    CHECK(listed(orderings[i].cells.new_of_old()) == listed(again[i].cells.new_of_old()));
    const TestSurface back = renumbered(renumbered(surface, orderings[i]), orderings[i].inverse());
    CHECK((back.corners == surface.corners && back.offsets == surface.offsets));
  }
}

TEST_CASE("each ordering is good at its own job") {
  const TestSurface surface = shuffled(sheet(150, 70), 3);
  const auto cells = cells_of(surface);
  const weft::Graph graph(cpu, cells);
  const auto orderings = all_orderings(cpu, surface, 8);
  CHECK(weft::overfetch(cpu, cells, orderings[0]) < 1.1);
  CHECK(weft::acmr(cells, orderings[1]) < 1);
  CHECK(weft::envelope(cpu, graph, orderings[2].vertices).bandwidth < 2 * 71);
  CHECK(weft::edge_cut(cpu, graph, weft::partition_vertices(cpu, graph, 8), 8).edges <
        800);  // 3 × 70 + 150 squares, 2 edges each
  CHECK(weft::range_cut(cpu, graph, 8, orderings[3].vertices).edges < 2000);
  CHECK(2 * weft::cholesky_fill(graph, orderings[4].vertices) <
        weft::cholesky_fill(graph, orderings[2].vertices));
  CHECK(weft::acmr(cells, orderings[5]) < 0.72);
  CHECK(weft::acmr(cells, orderings[6]) > 2.9);
}

TEST_CASE("the vertex cache order suits meshes of one chunk or many, with few vertices or many") {
  TestSurface surface = shuffled(GENERATE(sheet(40, 30), sheet(150, 70)), 3);
  surface.coordinates.resize(surface.coordinates.size() + 3 * GENERATE(0UL, 70'000UL));
  const auto cells = cells_of(surface);
  CHECK(weft::acmr(cells, weft::vertex_cache_order(cpu, weft::view<3>(surface.coordinates), cells)) < 0.72);
  surface.add_vertex(0, 0, 0);
  CHECK_THROWS_AS(weft::vertex_cache_order(cpu, weft::view<3>(surface.coordinates), cells),
                  weft::ArgumentError);
}

TEST_CASE("the Hilbert curve steps from each point of a lattice to one beside it") {
  const int flat = GENERATE(-1, 0, 1, 2);
  std::vector<weft::Vec3<float>> points;
  for (int i = 0; i < 4096; ++i) {
    const weft::Vec3<int> cell =
        flat < 0 ? weft::Vec3<int>{i % 16, i / 16 % 16, i / 256} : weft::Vec3<int>{i % 64, i / 64, 5};
    points.push_back(weft::vec_cast<float>(cell));
    if (flat >= 0) std::swap(points.back()[2], points.back()[flat]);
  }
  weft::permute(cpu, weft::hilbert_order(cpu, weft::view<3>(points)), weft::view<3>(points));
  CHECK(std::ranges::adjacent_find(
            points, [](const auto& a, const auto& b) { return dot(a - b, a - b) != 1; }) == points.end());
}

TEST_CASE("the Morton curve draws a Z") {
  const std::vector<float> points{1, 1, 0, 1, 1, 0, 0, 0};
  CHECK(listed(weft::morton_order(cpu, weft::view<2>(points)).old_of_new()) ==
        std::vector<Index>{3, 2, 1, 0});
}

TEST_CASE("a stray point does not change the order of the others") {
  TestSurface surface = shuffled(GENERATE(sheet(60, 50), sheet(4, 4)), 5);
  const auto before = listed(weft::hilbert_order(cpu, weft::view<3>(surface.coordinates)).old_of_new());
  const Index stray = surface.add_vertex(1e7, -1e7, 1e7);
  auto after = listed(weft::hilbert_order(cpu, weft::view<3>(surface.coordinates)).old_of_new());
  std::erase(after, stray);
  CHECK(after == before);
}

TEST_CASE("a shuffle is fixed by its seed") {
  // SplitMix64 from 1234567 is published to give 6.46e18, 3.20e18, 9.82e18, 4.59e18, 1.64e19.
  CHECK(listed(weft::random_order(cpu, 5, 1234567).old_of_new()) == std::vector<Index>{1, 3, 0, 2, 4});
}

TEST_CASE("METIS leaves the caller's random numbers alone") {
  const TestSurface surface = sheet(20, 20);
  srandom(5);
  const long expected = random();
  srandom(5);
  weft::nested_dissection_order(cpu, cells_of(surface));
  CHECK(random() == expected);
}

TEST_CASE("a long grid is not mistaken for strays") {
  std::vector<float> points;
  for (int row = 0; row < 256; ++row)
    for (int column = 0; column < 40; ++column) points.insert(points.end(), {1000.0F * column, 1.0F * row});
  weft::permute(cpu, weft::hilbert_order(cpu, weft::view<2>(points)), weft::view<2>(points));
  int changes_of_column = 0;
  for (std::size_t i = 2; i < points.size(); i += 2) changes_of_column += points[i] != points[i - 2] ? 1 : 0;
  CHECK(changes_of_column == 39);
}

TEST_CASE("RCM, read backwards, lists the new neighbours of each vertex in turn, by ascending degree") {
  const TestSurface surface = GENERATE(shuffled(cone(700), 1), soup(400, 150, 9, 2), soup(3000, 90, 70, 3));
  const auto neighbours = neighbour_sets(surface);
  const auto found = weft::rcm_order(cpu, cells_of(surface)).vertices;
  std::vector<Index> order(found.old_of_new().data(), found.old_of_new().data() + found.size());
  std::ranges::reverse(order);
  REQUIRE(order.size() == neighbours.size());

  std::vector<Index> expected;
  std::vector<bool> is_listed(order.size());
  const auto list = [&](Index v) {
    if (!is_listed[v]) expected.push_back(v);
    is_listed[v] = true;
  };
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i == expected.size()) list(order[i]);  // a component may start anywhere
    std::vector<Index> row(neighbours[expected.at(i)].begin(), neighbours[expected[i]].end());
    std::ranges::stable_sort(row, {}, [&](Index v) { return neighbours[v].size(); });
    std::ranges::for_each(row, list);
  }
  CHECK(order == expected);
}

TEST_CASE("a mesh's graph follows strips, polylines and periodic links") {
  weft::MeshData mesh;
  mesh.coordinates.assign(3 * 7, 0);
  mesh.cells.add(weft::CellType::triangle_strip, {0, 1, 2, 3, weft::strip_restart, 4});
  mesh.cells.add(weft::CellType::polyline, {4, 5, 6});
  auto& link = mesh.periodic_links.emplace_back();
  link.pairs = {6, 0};
  const weft::Graph graph = weft::vertex_graph(cpu, mesh);
  CHECK(std::ranges::equal(graph.entries(),
                           std::vector<Index>{1, 2, 6, 0, 2, 3, 0, 1, 3, 1, 2, 5, 4, 6, 0, 5}));
  CHECK(is_bijection(weft::find_order(cpu, mesh, {.method = weft::OrderMethod::vertex_cache}).vertices, 7));
}
