// MSH 2.2 stores a cell once for each of its groups.

#include <map>
#include <numbers>
#include <weft/mesh/add_normals.hpp>
#include <weft/mesh/inspect.hpp>
#include <weft/mesh/select.hpp>

#include "io/samples.hpp"

using namespace weft;

namespace {

const std::string nodes =
    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n5\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 1 1 "
    "1\n$EndNodes\n";

/// Two equal triangles at a right angle, facing +z and +y. The first is in two groups.
const std::string fold =
    nodes + "$Elements\n3\n1 2 2 7 1 1 2 3\n2 2 2 8 1 1 2 3\n3 2 2 7 2 2 1 4\n$EndElements\n";

std::string field(const std::string& section, const std::string& name, int rows, const std::string& lines) {
  return '$' + section + "\n1\n\"" + name + "\"\n1\n0\n3\n0\n1\n" + std::to_string(rows) + '\n' + lines +
         "$End" + section + '\n';
}

using Members = std::map<std::string, std::set<std::size_t>>;

Members members_of(const MeshData& mesh) {
  Members members;
  for (const Group& group : mesh.groups) members[group.label()] = cells_of(group);
  return members;
}

Vec3<double> direction(const Attribute& normals, std::size_t item) {
  return {normals.get(item, 0), normals.get(item, 1), normals.get(item, 2)};
}

const Vec3<double> halfway{0, static_cast<float>(std::sqrt(0.5)), static_cast<float>(std::sqrt(0.5))};

}  // namespace

TEST_CASE("a cell that is stored for two groups is one cell of a mesh for kernels") {
  const MeshData solid =
      parse("a.msh",
            nodes + "$Elements\n3\n1 4 2 7 1 1 2 3 4\n2 4 2 7 2 2 3 4 5\n3 4 2 8 1 1 2 3 4\n$EndElements\n");
  CHECK(make_mesh<Tetrahedron, float>(Cpu(), solid).corners().size() == 2);
  CHECK(cells_of_type(solid, CellType::tetrahedron) == HostVector<Index>{0, 1});
  CHECK(group_cells(solid, "volume_8") == HostVector<Index>{0});
  CHECK(make_triangle_mesh<float>(Cpu(), parse("a.msh", fold)).faces().size() == 2);
}

TEST_CASE("a face that is stored for two groups counts once in normals, and each copy gets them") {
  MeshData mesh = parse("a.msh", fold);
  const NormalOptions smooth{.on = NormalsOn::corners, .crease = 0.6 * std::numbers::pi};
  SECTION("on vertices") {
    add_normals(Cpu(), mesh);
    CHECK(direction(*find(mesh.vertex_attributes, Role::normal), 0) == halfway);
  }
  SECTION("on faces") {
    add_normals(Cpu(), mesh, {.on = NormalsOn::faces});
    const Attribute& normals = *find(mesh.cell_attributes, Role::normal);
    CHECK(direction(normals, 1) == Vec3<double>{0, 0, 1});
    CHECK(direction(normals, 2) == Vec3<double>{0, 1, 0});
  }
  SECTION("on corners") {
    add_normals(Cpu(), mesh, smooth);
    for (const std::size_t corner : {0, 3, 7})
      CHECK(direction(*find(mesh.corner_attributes, Role::normal), corner) == halfway);
  }
  SECTION("on split vertices") {
    mesh = parse("a.msh",
                 nodes + "$Elements\n3\n1 2 2 7 2 2 1 4\n2 2 2 7 1 1 2 3\n3 2 2 8 1 1 2 3\n$EndElements\n");
    add_normals(Cpu(), mesh, {.on = NormalsOn::corners, .crease = 0.1, .split_vertices = true});
    CHECK(mesh.cells.corners == HostVector<Index>{1, 0, 3, 5, 6, 2, 5, 6, 2});
  }
  validate(Cpu(), mesh);
}

TEST_CASE("a face that is stored for two groups makes no bad edges") {
  const Inspection found = inspect(Cpu(), parse("a.msh", fold));
  CHECK(found.open_edges == 4);
  CHECK(found.non_manifold_edges + found.inconsistent_edges == 0);
}

TEST_CASE("other formats get such a cell once, in each group that they can hold") {
  const MeshData mesh = parse("a.msh", fold);
  const Cells once(CellType::triangle, {0, 1, 2, 1, 0, 3});
  for (const std::string name : {"a.obj", "a.ply", "a.stl", "a.off", "a.mesh", "a.vtk", "a.vtu", "a.msh"}) {
    INFO(name);
    const Written file = written(name, mesh, Encoding::ascii, name == "a.msh" ? "4.1" : "");
    const MeshData back = parse(name, file.bytes);
    CHECK(back.cells == once);
    if (name == "a.obj")
      CHECK_THAT(file.bytes, mentions("g surface_7 surface_8\nf 1 2 3\ng surface_7\nf 2 1 4"));
    if (name == "a.ply" || name == "a.vtk" || name == "a.vtu" || name == "a.msh")
      CHECK(members_of(back) == Members{{"surface_7", {0, 1}}, {"surface_8", {0}}});
  }
}

TEST_CASE("MSH 2.2 keeps the copies, and gets them back from another format") {
  const MeshData mesh = parse("a.msh", fold);
  CHECK(written("a.msh", mesh).bytes == fold);
  const MeshData merged = parse("a.vtu", written("a.vtu", mesh).bytes);
  const MeshData back = parse("a.msh", written("a.msh", merged, Encoding::ascii, "2.2").bytes);
  CHECK(back.cells == mesh.cells);
  CHECK(back.groups == mesh.groups);
}

TEST_CASE("no value that only a later copy has is lost") {
  const MeshData mesh = parse("a.msh", fold + field("ElementData", "same", 3, "1 5\n2 5\n3 6\n") +
                                           field("ElementData", "late", 2, "2 4\n3 9\n") +
                                           field("ElementData", "own", 3, "1 1\n2 2\n3 3\n") +
                                           field("ElementNodeData", "flux", 2, "1 3 1 2 3\n2 3 1 2 8\n"));
  const MeshData back = parse("a.msh", written("a.msh", mesh, Encoding::ascii, "4.1").bytes);
  std::map<std::string, std::vector<double>> values;
  for (const Attribute& attribute : back.cell_attributes)
    if (attribute.role == Role::other)
      values[attribute.name] = {attribute.get(0, 0), attribute.get(1, 0, -1)};
  CHECK(values == decltype(values){{"same", {5, 6}}, {"late", {4, 9}}, {"own", {1, 3}}, {"own_2", {2, -1}}});
  CHECK(find(back.corner_attributes, "flux")->get(2, 0) == 3);
  REQUIRE(find(back.corner_attributes, "flux_2") != nullptr);
  CHECK(find(back.corner_attributes, "flux_2")->get(2, 0) == 8);
}

TEST_CASE("the values of later copies do not take the name of another field") {
  const MeshData mesh = parse("a.msh", fold + field("ElementData", "heat", 2, "1 5\n2 6\n") +
                                           field("ElementData", "heat_2", 1, "1 9\n"));
  const MeshData back = parse("a.msh", written("a.msh", mesh, Encoding::ascii, "4.1").bytes);
  REQUIRE(std::ranges::count(back.cell_attributes, "heat_2", &Attribute::name) == 1);
  CHECK(find(back.cell_attributes, "heat_2")->get(0, 0) == 9);
  REQUIRE(find(back.cell_attributes, "heat_3") != nullptr);
  CHECK(find(back.cell_attributes, "heat_3")->get(0, 0) == 6);
}

TEST_CASE("a face that another format has twice stays twice") {
  const MeshData mesh = parse("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\ng a\nf 1 2 3\ng b\nf 1 2 3\n");
  CHECK(parse("a.ply", written("a.ply", mesh).bytes).cells.size() == 2);
}
