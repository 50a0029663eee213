#include <weft/mesh/add_normals.hpp>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/renumber.hpp>

#include "io/samples.hpp"

using namespace weft;

namespace {

/// By the divergence theorem. It is right only if the faces are closed and all face outward.
double enclosed_volume(const MeshData& mesh) {
  const Surface surface(mesh.cells);
  double volume = 0;
  for (std::size_t face = 0; face < surface.faces().size(); ++face) {
    const auto at = [&](std::size_t k) {
      return mesh.points().load(surface.faces()[face][k]) + Vec3<double>{1, 2, 3};
    };
    for (std::size_t k = 2; k < surface.faces()[face].size(); ++k)
      volume += dot(at(0), cross(at(k - 1), at(k))) / 6;
  }
  return volume;
}

bool is_near(double a, double b) { return std::abs(a - b) < 1e-6; }

}  // namespace

TEST_CASE("the boundary of a box encloses it, also if its cells are inside out") {
  const CellType type = GENERATE(CellType::tetrahedron, CellType::hexahedron);
  MeshData mesh = box(2, 3, 4, type);
  if (GENERATE(false, true))
    for (std::size_t x = 0; x < mesh.coordinates.size(); x += 3) mesh.coordinates[x] *= -1;
  const Boundary boundary = extract_boundary(Cpu(3), mesh);
  CHECK(boundary.mesh.cells.size() == (type == CellType::hexahedron ? 52 : 104));
  CHECK(boundary.mesh.vertex_count() == 3 * 4 * 5 - 1 * 2 * 3);
  CHECK(is_near(enclosed_volume(boundary.mesh), 1));
  for (std::size_t face = 0; face < boundary.mesh.cells.size(); ++face)
    for (const Index vertex : boundary.mesh.cells[face]) {
      REQUIRE(boundary.mesh.points().load(vertex) == mesh.points().load(boundary.source_vertex[vertex]));
      REQUIRE(std::ranges::count(mesh.cells[boundary.source_cell[face]], boundary.source_vertex[vertex]) ==
              1);
    }
}

TEST_CASE("a large shuffled box has the same boundary on any threads") {
  const CellType type = GENERATE(CellType::tetrahedron, CellType::hexahedron);
  MeshData mesh = box(30, 30, 30, type);
  renumber(Cpu(), mesh, random_order(Cpu(), connectivity(Cpu(), mesh), 1));
  const MeshData skin = extract_boundary(Cpu(1), mesh).mesh;
  CHECK(skin.cells.size() == (type == CellType::hexahedron ? 5400 : 10800));
  CHECK(is_near(enclosed_volume(skin), 1));
  CHECK(extract_boundary(Cpu(4), mesh).mesh.cells == skin.cells);
}

TEST_CASE("a cell that is stored twice is not its own neighbour") {
  MeshData cube = box(1, 1, 1, CellType::hexahedron);
  cube.cells.append(Cells(cube.cells));
  CHECK(boundary_faces(Cpu(), cube).cells.size() == 6);
}

TEST_CASE("the faces of a volume that MSH 2.2 stores for two groups are in both") {
  const Boundary boundary = extract_boundary(Cpu(), parse("a.msh", R"($MeshFormat
2.2 0 8
$EndMeshFormat
$Nodes
5
1 0 0 0
2 1 0 0
3 0 1 0
4 0 0 1
5 1 1 1
$EndNodes
$Elements
3
1 4 2 3 9 1 2 3 4
2 4 2 4 9 1 2 3 4
3 4 2 4 10 2 3 4 5
$EndElements
)"));
  std::vector<std::size_t> sizes;
  for (const Group& group : boundary.mesh.groups) {
    std::size_t& size = sizes.emplace_back();
    for (const CellRun& run : group.runs) size += run.end() - run.first;
  }
  CHECK(sizes == std::vector<std::size_t>{3, 6});
  CHECK(std::ranges::count(boundary.source_cell, 0) == 3);
  CHECK(std::ranges::count(boundary.source_cell, 2) == 3);
}

TEST_CASE("cells of different types share faces") {
  MeshData mesh = box(1, 1, 1, CellType::hexahedron);
  mesh.coordinates.insert(mesh.coordinates.end(), {0.5, 0.5, 2, 2, 0, 0, 2, 1, 0, -1, 0, 0, -1, 1, 0});
  mesh.cells.add(CellType::pyramid, {4, 5, 7, 6, 8});
  mesh.cells.add(CellType::wedge, {1, 9, 5, 3, 10, 7});
  mesh.cells.add(CellType::hexahedron, {11, 0, 2, 12, 4, 4, 6, 6});  // collapsed into a wedge
  const MeshData skin = extract_boundary(Cpu(), mesh).mesh;
  CHECK(skin.cells.size() == 3 + 4 + 4 + 4);
  CHECK(is_near(enclosed_volume(skin), 1 + 1.0 / 3 + 0.5 + 0.5));
}

TEST_CASE("a polyhedron's faces are turned outward, and a shell is kept") {
  MeshData skin = extract_boundary(Cpu(), parse("a.vtu", sample("pieces.vtu"))).mesh;
  CHECK(skin.cells.size() == 6);
  CHECK(find(skin.cell_attributes, "heat")->get(5, 0) == 2.5);
  CHECK(is_near(enclosed_volume(skin), 1.0 / 3 + 1));  // the pixel adds a third of its area times its height
}

TEST_CASE("stored faces give their groups to the boundary, and are not counted twice") {
  const Boundary boundary = extract_boundary(Cpu(), parse("a.msh", sample("tet10.msh")));
  CHECK(boundary.mesh.cells.count(CellType::triangle6) == 4);
  CHECK(is_near(enclosed_volume(boundary.mesh), 8.0 / 6));
  REQUIRE(boundary.mesh.groups.at(0).name == "floor");
  REQUIRE(boundary.mesh.groups[0].cell_count() == 1);
  for (const Index vertex : boundary.mesh.cells[boundary.mesh.groups[0].runs[0].first])
    CHECK(boundary.mesh.points().load(vertex)[2] == 0);
}

TEST_CASE("a volume gets outward normals on its boundary and mid-side nodes, and zero inside") {
  MeshData solid = box(2, 2, 2, CellType::hexahedron);
  solid.cells.add(CellType::quad, {1, 4, 13, 10});  // between two materials
  solid.cells.add(CellType::quad, {0, 1, 4, 3});    // on the boundary, facing inward
  CHECK(add_normals(Cpu(), solid).undefined == 1);
  CHECK(solid.vertex_attributes.at(0).get(4, 2) == -1);
  CHECK(is_near(solid.vertex_attributes[0].get(0, 2), -std::sqrt(1.0 / 3)));
  CHECK_THROWS_WITH(add_normals(Cpu(), solid, {.on = NormalsOn::faces}), mentions("--boundary"));

  MeshData curved = parse("a.msh", sample("tet10.msh"));
  CHECK(add_normals(Cpu(), curved).undefined == 0);
  const Attribute& normals = *find(curved.vertex_attributes, Role::normal);
  CHECK((is_near(normals.get(4, 1), -std::sqrt(0.5)) && is_near(normals.get(4, 2), -std::sqrt(0.5))));
}
