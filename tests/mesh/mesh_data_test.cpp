#include <weft/mesh/generate.hpp>
#include <weft/mesh/mesh.hpp>
#include <weft/ops/transform.hpp>

#include "executor.hpp"
#include "support/catch.hpp"

using namespace weft;

TEMPLATE_TEST_CASE("a mesh goes back to MeshData with its moved points", "", AoS, SoA) {
  const Exec exec = executor();
  const auto check = [&](auto mesh, MeshData expected) {
    translate(exec, mesh.points(), {0, 0, 2});
    for (std::size_t v = 0; v < expected.vertex_count(); ++v) expected.points()(v, 2) += 2;
    const MeshData back = make_mesh_data(exec, mesh);
    CHECK(back.coordinates == expected.coordinates);
    CHECK(back.cells == expected.cells);
  };
  MeshData mixed = grid(4, 2, CellType::quad);
  mixed.cells.add(CellType::triangle, {0, 1, 5});
  mixed.cells.add(CellType::polygon, {0, 1, 2, 7, 6});
  check(make_polygon_mesh<float, TestType>(exec, mixed), mixed);
  check(make_triangle_mesh<double, TestType>(exec, grid(4, 2)), grid(4, 2));
  check(make_mesh<Tetrahedron, float, TestType>(exec, box(2, 1, 4)), box(2, 1, 4));
  check(make_quad_mesh<float, TestType>(exec, MeshData()), MeshData());
}
