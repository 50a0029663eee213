#include <cmath>
#include <numbers>
#include <set>
#include <weft/core/error.hpp>
#include <weft/mesh/generate.hpp>

#include "support/catch.hpp"

using namespace weft;

namespace {

/// Whether each edge is used once in each direction.
bool is_closed(const Cells& cells) {
  std::set<std::pair<Index, Index>> edges, reversed;
  for (std::size_t cell = 0; cell < cells.size(); ++cell)
    for (std::size_t k = 0, n = cells[cell].size(); k < n; ++k) {
      edges.emplace(cells[cell][k], cells[cell][(k + 1) % n]);
      reversed.emplace(cells[cell][(k + 1) % n], cells[cell][k]);
    }
  return edges == reversed && edges.size() == cells.corners.size();
}

/// Positive if the faces look outwards.
double volume(const MeshData& mesh) {
  double sum = 0;
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    const auto point = [&](std::size_t k) { return mesh.points().load(mesh.cells[cell][k]); };
    for (std::size_t k = 2; k < mesh.cells[cell].size(); ++k)
      sum += dot(point(0), cross(point(k - 1), point(k)));
  }
  return sum / 6;
}

}  // namespace

TEST_CASE("an icosphere is a closed unit sphere, numbered in order of first use") {
  const MeshData sphere = icosphere(4);
  CHECK(sphere.vertex_count() == 2562);
  CHECK(sphere.cells.count(CellType::triangle) == 5120);
  CHECK(is_closed(sphere.cells));
  CHECK(std::abs(volume(sphere) / (4 * std::numbers::pi / 3) - 1) < 0.003);

  const HostVector<Index> once = icosphere(1).cells.corners;
  CHECK(HostVector<Index>(once.begin(), once.begin() + 15) ==
        HostVector<Index>{0, 12, 14, 11, 13, 12, 5, 14, 13, 12, 13, 14, 0, 14, 16});
}

TEST_CASE("a torus is closed and has the volume of one") {
  const MeshData ring = torus(80, 60, GENERATE(CellType::triangle, CellType::quad));
  CHECK(ring.vertex_count() == 4800);
  CHECK(is_closed(ring.cells));
  CHECK(std::abs(volume(ring) / (2 * std::pow(std::numbers::pi * 0.4, 2)) - 1) < 0.004);
}

TEST_CASE("a grid is numbered row by row") {
  const MeshData flat = grid(2, 1, CellType::quad);
  CHECK(flat.coordinates == HostVector<double>{0, 0, 0, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0.5, 1, 0, 1, 1, 0});
  CHECK(flat.cells == Cells(CellType::quad, {0, 1, 4, 3, 1, 2, 5, 4}));
  CHECK(grid(1, 1).cells == Cells(CellType::triangle, {0, 1, 3, 0, 3, 2}));
}

TEST_CASE("generators refuse sizes that cannot work") {
  CHECK_THROWS_AS(icosphere(-1), ArgumentError);
  CHECK_THROWS_AS(icosphere(14), ArgumentError);
  CHECK_THROWS_AS(torus(2, 8), ArgumentError);
  CHECK_THROWS_AS(grid(0, 1), ArgumentError);
  CHECK_THROWS_AS(grid(1, 1, CellType::line), ArgumentError);
  CHECK_THROWS_WITH(grid(100000, 100000), mentions("limit"));
}
