#include <map>
#include <random>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/inspect.hpp>

#include "io/scratch.hpp"

using namespace weft;

TEST_CASE("generated meshes have the edges that Euler's formula gives, and no faults") {
  const Inspection ball = inspect(Cpu(3), icosphere(6)), sheet = inspect(Cpu(), grid(3, 2, CellType::quad));
  CHECK(ball.edges == 30 * 4096);
  CHECK(ball.open_edges + ball.non_manifold_edges + ball.inconsistent_edges + ball.degenerate_cells == 0);
  CHECK(sheet.edges == 17);
  CHECK(sheet.open_edges == 10);
  CHECK(sheet.longest_span == 5);
  CHECK(sheet.mean_span == 5);
  CHECK(sheet.mean_jump == 1.2);
  for (const CellType type : {CellType::tetrahedron, CellType::hexahedron}) {
    const Inspection solid = inspect(Cpu(), box(2, 2, 2, type));
    CHECK(solid.edges == (type == CellType::hexahedron ? 48 : 72));
    CHECK(solid.components == 1);
    CHECK(solid.open_edges + solid.inconsistent_edges + solid.inverted_cells + solid.degenerate_cells == 0);
  }
}

TEST_CASE("a face with no corners has no edges") {
  CHECK(inspect(Cpu(), parse("a.off", "OFF\n0 1 0\n0\n")).edges == 0);
  CHECK(inspect(Cpu(), parse("a.off", "OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n0\n3 0 1 2\n")).edges == 3);
}

TEST_CASE("each kind of fault is counted") {
  const Inspection found = inspect(
      Cpu(),
      parse("a.obj",
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 -1 0\nv 1 1 0\nv 9 9 9\nv 5 0 0\nv 6 0 0\nv 7 0 0\n"
            "f 1 2 3\nf 2 1 4\nf 2 1 5\nf 2 3 6\nf 8 9 10\nl 6 6\n"));
  CHECK(found.components == 2);
  CHECK(found.unused_vertices == 1);
  CHECK(found.edges == 12);
  CHECK(found.open_edges == 10);
  CHECK(found.non_manifold_edges == 1);
  CHECK(found.inconsistent_edges == 1);
  CHECK(found.degenerate_cells == 2);

  MeshData solid = box(1, 1, 1);
  std::swap(solid.cells.corners[0], solid.cells.corners[1]);
  solid.cells.add(CellType::tetrahedron, {0, 1, 2, 3});
  CHECK(inspect(Cpu(), solid).inverted_cells == 1);
  CHECK(inspect(Cpu(), solid).degenerate_cells == 1);
}

TEST_CASE("edges and components of a tangle are those of a plain count") {
  constexpr Index vertices = 60000, island = 12, scatter = 7919;
  MeshData mesh;
  mesh.coordinates.assign(3 * std::size_t{vertices}, 0);
  std::mt19937 random(1);
  const bool has_hub = GENERATE(false, true);
  for (int face = 0; face < 80000; ++face) {
    const Index first = random() % (vertices / island) * island;
    std::vector<Index> ring(3 + random() % 3);
    for (Index& vertex : ring) vertex = (first + random() % island) * scatter % vertices;
    if (has_hub && face % 10 != 0) ring[0] = 0;
    mesh.cells.add(specific_type(CellType::polygon, ring.size()), ring);
  }

  std::map<std::pair<Index, Index>, std::vector<Index>> starts_of_edge;
  std::vector<std::vector<Index>> neighbours(vertices);
  for (std::size_t face = 0; face < mesh.cells.size(); ++face) {
    for (Index from = mesh.cells[face].back(); const Index to : mesh.cells[face]) {
      if (from != to) starts_of_edge[std::minmax(from, to)].push_back(from);
      neighbours[from].push_back(to);
      neighbours[to].push_back(std::exchange(from, to));
    }
  }
  Inspection expected;
  for (const auto& [edge, starts] : starts_of_edge) {
    expected.open_edges += starts.size() == 1 ? 1 : 0;
    expected.inconsistent_edges += starts.size() == 2 && starts[0] == starts[1] ? 1 : 0;
    expected.non_manifold_edges += starts.size() > 2 ? 1 : 0;
  }
  expected.unused_vertices = std::ranges::count(neighbours, std::vector<Index>());
  for (std::vector<Index>& seed : neighbours) {
    expected.components += seed.empty() ? 0 : 1;
    for (std::vector<Index> front = std::exchange(seed, {}); !front.empty();) {
      const std::vector<Index> more = std::exchange(neighbours[front.back()], {});
      front.pop_back();
      front.insert(front.end(), more.begin(), more.end());
    }
  }

  for (const int threads : {1, 4}) {
    const Inspection found = inspect(Cpu(threads), mesh);
    CHECK(found.edges == starts_of_edge.size());
    CHECK(found.open_edges == expected.open_edges);
    CHECK(found.inconsistent_edges == expected.inconsistent_edges);
    CHECK(found.non_manifold_edges == expected.non_manifold_edges);
    CHECK(found.components == expected.components);
    CHECK(found.unused_vertices == expected.unused_vertices);
  }
}
