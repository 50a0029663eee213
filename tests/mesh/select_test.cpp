#include <weft/mesh/add_normals.hpp>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/select.hpp>

#include "io/scratch.hpp"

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

TEST_CASE("a cell that MSH 2.2 stores for two groups counts once") {
  const std::string nodes =
      "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n5\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 1 1 "
      "1\n$EndNodes\n";
  const MeshData solid =
      parse("a.msh",
            nodes + "$Elements\n3\n1 4 2 7 1 1 2 3 4\n2 4 2 7 2 2 3 4 5\n3 4 2 8 1 1 2 3 4\n$EndElements\n");
  CHECK(make_mesh<Tetrahedron, float>(Cpu(), solid).corners().size() == 2);
  CHECK(cells_of_type(solid, CellType::tetrahedron) == HostVector<Index>{0, 1});
  CHECK(group_cells(solid, "volume_8") == HostVector<Index>{0});

  MeshData fold = parse(
      "a.msh", nodes + "$Elements\n3\n1 2 2 7 1 1 2 3\n2 2 2 8 1 1 2 3\n3 2 2 7 2 2 1 4\n$EndElements\n");
  CHECK(make_triangle_mesh<float>(Cpu(), fold).faces().size() == 2);
  add_normals(Cpu(), fold);
  const Attribute& normals = *find(fold.vertex_attributes, Role::normal);
  CHECK(std::abs(normals.get(0, 1) - std::sqrt(0.5)) < 1e-6);
}
