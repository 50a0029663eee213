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
