#include <weft/mesh/generate.hpp>
#include <weft/mesh/select.hpp>

#include "support/catch.hpp"

using namespace weft;

TEST_CASE("cells and vertices are picked by type and by group") {
  MeshData mesh = box(2, 1, 1, CellType::hexahedron);
  mesh.cells.add(CellType::quad, {2, 5, 11, 8});
  mesh.cells.add(CellType::line, {0, 2});
  mesh.cells.add(CellType::quad, {0, 1, 4, 3});
  mesh.groups = {{GroupKind::physical, "wall", {{2, 2}}, 2, 1},
                 {GroupKind::physical, "", {{4, 1}}, 2, 7},
                 {GroupKind::physical, "wall", {{3, 1}}, 1, 1}};
  CHECK(cells_of_type(mesh, CellType::quad) == HostVector<Index>{2, 4});
  CHECK(group_cells(mesh, "wall") == HostVector<Index>{2, 3});
  CHECK(group_vertices(mesh, "wall") == HostVector<Index>{0, 2, 5, 8, 11});
  CHECK(group_vertices(mesh, "surface_7") == HostVector<Index>{0, 1, 3, 4});
  CHECK_THROWS_WITH(group_cells(mesh, "roof"), mentions(R"(no group "roof"; it has "wall", "surface_7")"));
}
