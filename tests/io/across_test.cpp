// Conversions that involve the formats other than OBJ and PLY.

#include <weft/mesh/generate.hpp>
#include <weft/mesh/move_data.hpp>

#include "io/samples.hpp"

using namespace weft;

namespace {

Vec3<double> area_of(const MeshData& mesh, std::size_t cell) {
  Vec3<double> twice{};
  const auto ring = mesh.cells[cell];
  for (std::size_t k = 0; k < ring.size(); ++k)
    twice = twice + cross(mesh.points().load(ring[k]), mesh.points().load(ring[(k + 1) % ring.size()]));
  return twice * 0.5;
}

}  // namespace

TEST_CASE("a conversion that would drop the main cells is refused, with the way out") {
  for (const char* name : {"a.obj", "a.ply", "a.stl", "a.off"})
    CHECK_THROWS_WITH(written(name, box(1, 1, 1)), mentions("tetrahedron") && mentions("--boundary"));
  for (const char* name : {"a.msh", "a.mesh"})
    CHECK_THROWS_WITH(written(name, parse("a.vtu", sample("pieces.vtu"))),
                      mentions("polyhedron") && mentions(".vtu"));
  CHECK_THROWS_WITH(written("a.stl", parse("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n")), mentions("line"));
  CHECK_THROWS_WITH(written("a.obj", parse("a.off", "OFF\n0 1 0\n0\n")),
                    mentions("fewer than three corners"));
  CHECK_THROWS_WITH(written("a.stl", parse("a.obj", "v 0 0 0\n")), mentions(".ply"));
}

TEST_CASE("each format names what it cannot hold") {
  const MeshData plate = parse("a.msh", sample("plate.msh"));
  for (const char* name : {"a.obj", "a.stl", "a.off", "a.mesh"})
    CHECK_THAT(written(name, plate).losses, mentions("'heat'") && mentions("'strain'") &&
                                                mentions("'flux'") && mentions("periodic") &&
                                                mentions("gmsh:node_tag"));
  CHECK_THAT(written("a.stl", plate).losses,
             mentions("type line") && mentions("quad became triangle") && mentions("comments"));
  CHECK_THAT(written("a.off", plate).losses, mentions("'left side', 'plate', 'hot'"));
  CHECK_THAT(written("a.mesh", plate).losses, mentions("'plate' is 5") && mentions("one reference"));
  CHECK_THAT(written("a.vtu", plate).losses,
             mentions("missing values of 'heat'") && mentions("the time 0.5") && mentions("'flux'"));
  CHECK_THAT(written("a.vtu", parse("a.mesh", sample("features.mesh"))).losses,
             mentions("'Ridges'") && mentions("'Time'") && mentions("periodic"));
  CHECK_THAT(written("a.msh", parse("a.vtk", sample("strips.vtk"))).losses,
             mentions("'made by'") && mentions("'Lines and strips'") && mentions("polyline became line"));
}

TEST_CASE("a strip that has no triangle is named when it is left out") {
  MeshData mesh = parse("a.stl", sample("two_solids.stl"));
  mesh.cell_attributes.clear();
  mesh.cells.add(CellType::triangle_strip, {0, 1});
  const Written copy = written("a.msh", mesh);
  CHECK(parse("a.msh", copy.bytes).cells.size() == 2);
  CHECK_THAT(copy.losses, mentions("no place for cells of type triangle_strip"));
}

TEST_CASE("STL is binary unless that would round positions") {
  MeshData mesh = grid(2, 2);
  CHECK(written("a.stl", mesh, std::nullopt).bytes.size() == 84 + 8 * 50);
  mesh.coordinates[0] = 5000000.01;
  const Written text = written("a.stl", mesh, std::nullopt);
  CHECK(text.losses.empty());
  CHECK_THAT(text.bytes, mentions("vertex 5000000.01 0 0"));
  CHECK_THAT(written("a.stl", mesh, Encoding::binary).losses, mentions("rounded, by up to 0.01"));
  mesh.coordinates[0] = 1e300;
  CHECK_THROWS_WITH(written("a.stl", mesh, Encoding::binary), mentions("too large"));
}

TEST_CASE("the triangles of a concave polygon cover it once") {
  const std::size_t size = GENERATE(4, 5, 9, 200, 3000);
  Random random(size);
  MeshData star;
  for (Index k = 0; k < size; ++k) {
    const double angle = -6.283 * k / size, radius = 1 + static_cast<double>(random() % 100);
    star.coordinates.insert(star.coordinates.end(), {radius * std::cos(angle), 7, radius * std::sin(angle)});
    star.cells.corners.push_back(k);
  }
  star.cells.close_cell(CellType::polygon, size);
  const MeshData pieces = parse("a.stl", written("a.stl", star).bytes);
  REQUIRE(pieces.cells.size() == size - 2);
  double covered = 0;
  for (std::size_t cell = 0; cell < pieces.cells.size(); ++cell)
    covered += std::abs(area_of(pieces, cell)[1]);
  CHECK(std::abs(covered / area_of(star, 0)[1] - 1) < 1e-9);
}

TEST_CASE("a curved face becomes flat pieces through all its nodes") {
  const MeshData curved = parse("a.mesh",
                                "MeshVersionFormatted 2 Dimension 2 Vertices 6 0 0 0 2 0 0 0 2 0 1 -1 0 1 1 "
                                "0 0 1 0 TrianglesP2 1 1 2 3 4 5 6 9");
  const Written obj = written("a.obj", curved);
  CHECK_THAT(obj.bytes, mentions("g surface_9\nf 1 4 6\nf 4 5 6\nf 4 2 5\nf 6 5 3\n"));
  CHECK_THAT(obj.losses, mentions("triangle6 became triangle"));
}

TEST_CASE("wedges in VTK's older order are turned for Gmsh") {
  const std::string start =
      "# vtk DataFile Version 2.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 6 int 0 0 0 1 0 0 0 1 0 0 0 1 "
      "1 0 1 0 1 1\nCELLS 1 7\n6 ";
  for (const char* order : {"0 1 2 3 4 5", "0 2 1 3 5 4"})
    CHECK_THAT(written("a.mesh", parse("a.vtk", start + order + "\nCELL_TYPES 1 13")).bytes,
               mentions("Prisms\n1\n1 2 3 4 5 6 0\n"));
}

TEST_CASE("materials and groups cross every format that has a place for them") {
  const MeshData mesh = parse("a.obj",
                              "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nusemtl old oak\nf 1 2 3\nusemtl steel\nf "
                              "1 2 3\nusemtl old oak\nf 1 2 3\n");
  for (const char* name : {"a.msh", "a.vtk", "a.vtu", "a.stl", "a.ply"}) {
    const MeshData back = parse(name, written(name, mesh).bytes);
    REQUIRE(back.groups.size() == 2);
    CHECK(back.groups[0].name == "old oak");
    CHECK(cells_of(back.groups[0]) == std::set<std::size_t>{1, 3});
  }
}

TEST_CASE("names and comments cannot break out of their place") {
  const std::string text =
      "a\"'\n$EndComments\n$Nodes\r--> <b>&amp; ]]> %41 \xFF\x01 facet normal\nendsolid\\";
  MeshData mesh = grid(1, 1);
  mesh.groups.push_back({GroupKind::object, text, {{0, 2}}});
  mesh.vertex_attributes.emplace_back(text, HostVector<double>(4, 1.0));
  mesh.notes.push_back({Note::Kind::comment, text});
  mesh.origin.title = text;
  for (std::size_t format = 0; format < format_count; ++format) {
    const std::string name = "a." + std::string(name_of(static_cast<Format>(format)));
    INFO(name);
    const MeshData back = parse(name, written(name, mesh).bytes);
    CHECK(back.cells.size() == 2);
    CHECK(back.vertex_count() == 4);
    if (name == "a.vtk") CHECK(back.vertex_attributes.at(0).name == text);
    if (name == "a.vtu") CHECK(back.vertex_attributes.at(0).name == replaced(text, "\xFF\x01", "ÿ "));
  }
}

TEST_CASE("a periodic map still takes each master to its image after scaling and moving") {
  MeshData mesh = parse("a.msh", sample("plate.msh"));
  PeriodicLink& link = mesh.periodic_links.at(0);
  link.affine = {0, 1, 0, 2, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1};  // takes vertex 0 to vertex 5
  scale_and_translate(Cpu(), mesh, 4, {1, 2, 3});
  for (std::size_t row = 0; row < 3; ++row) {
    const double* map = &link.affine[4 * row];
    CHECK(dot(Vec3<double>{map[0], map[1], map[2]}, mesh.points().load(0)) + map[3] ==
          mesh.points().load(5)[row]);
  }
  CHECK(mesh.model.entities.at(3).box == std::array<double, 6>{5, 2, 3, 9, 6, 3});
}

TEST_CASE("OBJ names all the physical groups that a cell is in") {
  CHECK_THAT(written("a.obj", parse("a.msh", sample("plate.msh"))).bytes,
             mentions("g left_side\nl 1 2\ng plate\nf 1 3 4 2\ng plate hot\nf 3 5 6\n"));
}
