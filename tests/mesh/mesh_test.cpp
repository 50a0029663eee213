#include <cmath>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/mesh.hpp>
#include <weft/ops/normals.hpp>
#include <weft/ops/transform.hpp>

#include "support/catch.hpp"

using namespace weft;

TEST_CASE("cells of one size store no offsets, and their surface is no copy") {
  Cells cells(CellType::triangle, {0, 1, 2, 2, 1, 3});
  CHECK(cells.extents.offsets().empty());
  cells.add(CellType::quad, {0, 1, 3, 2});
  CHECK(std::ranges::equal(cells.extents.offsets(), std::array{0U, 3U, 6U, 10U}));
  CHECK(cells.blocks == HostVector<CellBlock>{{CellType::triangle, 0, 2}, {CellType::quad, 2, 1}});
  CHECK(&Surface(cells).faces() == &cells);
  CHECK_THROWS_AS(Cells(CellType::triangle, {0, 1}), ArgumentError);
}

TEST_CASE("a strip becomes triangles of one winding, and its attributes and groups follow") {
  MeshData mesh = grid(2, 1);
  mesh.cells = Cells(CellType::line, {0, 5});
  mesh.cells.add(CellType::triangle_strip, {3, 0, 4, 1, 1, strip_restart, 4, 1, 5});
  mesh.cells.add(CellType::triangle, {5, 1, 2});
  const Cells triangles(CellType::triangle, {3, 0, 4, 4, 0, 1, 4, 1, 5, 5, 1, 2});
  CHECK(Surface(mesh.cells).faces() == triangles);

  mesh.cell_attributes.emplace_back("part", HostVector<std::int32_t>{7, 8, 9});
  mesh.groups.push_back({GroupKind::group, "strip", {{1, 1}}});
  validate(Cpu(), mesh);
  split_strips(mesh);
  REQUIRE(mesh.cells.size() == 5);
  CHECK(mesh.cell_attributes[0].gather(HostVector<Index>{0, 1, 2, 3, 4}).values ==
        Values(HostVector<std::int32_t>{7, 8, 8, 8, 9}));
  CHECK(mesh.groups[0].cell_count() == 3);
}

TEST_CASE("validate names what is wrong") {
  MeshData mesh = grid(1, 1);
  const auto refused_for = [&](const char* cause) {
    CHECK_THROWS_WITH(validate(Cpu(), mesh), mentions(cause));
  };
  SECTION("index") {
    mesh.cells.corners[4] = strip_restart;
    refused_for("corner 4 names vertex 4294967295");
  }
  SECTION("position") {
    mesh.coordinates[7] = NAN;
    refused_for("vertex 2 is not finite");
  }
  SECTION("cell") {
    mesh.cells.add(CellType::quad, {0, 1, 2});
    refused_for("corners of a cell: expected 4, got 3");
  }
  SECTION("attribute") {
    mesh.vertex_attributes.emplace_back("heat", HostVector<float>{1, 2, 3});
    refused_for("'heat', rows: expected 4, got 3");
  }
  SECTION("group") {
    mesh.groups.push_back({GroupKind::group, "lid", {{1, 2}}});
    refused_for("'lid'");
  }
}

TEMPLATE_TEST_CASE("a mesh of each kind of cell works in any layout", "", AoS, SoA, PaddedAoS<>, AoSoA<8>) {
  const Cpu cpu;
  const auto check_unit_square = [&](auto made, std::size_t faces) {
    auto mesh = std::move(made);
    translate(cpu, mesh.points(), {0, 0, 2});
    CHECK(mesh.points().load(15)[2] == 2);
    REQUIRE(mesh.faces().size() == faces);
    std::vector<typename decltype(mesh.points())::Scalar> areas(faces);
    face_areas(cpu, mesh.points(), mesh.faces(), view<1>(areas));
    CHECK(areas == decltype(areas)(faces, 1.0F / faces));
    auto normals = array_like(cpu, mesh.points());
    vertex_normals(cpu, Plan(cpu, mesh), mesh.points(), normals);
    CHECK(vec_cast<double>(normals.view().load(15)) == Vec3<double>{0, 0, 1});
  };
  check_unit_square(make_triangle_mesh<float, TestType>(cpu, grid(4, 4)), 32);
  check_unit_square(make_quad_mesh<double, TestType>(cpu, grid(4, 4, CellType::quad)), 16);
  check_unit_square(make_polygon_mesh<float, TestType>(cpu, grid(4, 4)), 32);
}

TEST_CASE("a mesh refuses data that it cannot hold") {
  MeshData data = grid(1, 1, CellType::quad);
  CHECK_THROWS_WITH(make_triangle_mesh<float>(Cpu(), data), mentions("face 0 has 4 corners"));
  data.coordinates[3] = 1e300;
  CHECK_THROWS_WITH(make_quad_mesh<float>(Cpu(), data), mentions("vertex 1 is too far out"));
  data.cells.corners[0] = 9;
  CHECK_THROWS_WITH(make_quad_mesh<double>(Cpu(), data), mentions("index 9"));
  CHECK(make_triangle_mesh<float>(Cpu(), MeshData()).faces().size() == 0);
}
