#include <weft/mesh/add_normals.hpp>
#include <weft/mesh/generate.hpp>

#include "io/scratch.hpp"

using namespace weft;

namespace {

/// A floor and a wall that share the edge 1-2, a line, and a vertex that no face uses.
const std::string fold_points = "v 0 0 0 1 0 0\nv 4 0 0 0 1 0\nv 0 4 0 0 0 1\nv 0 0 3 1 1 1\nv 9 9 9 0 0 0\n";
const std::string fold = fold_points + "vn 1 0 0\nf 1//1 2//1 3//1\nl 4 5\nf 2 1 4\n";

}  // namespace

TEST_CASE("vertex normals replace the stored ones, one for each vertex") {
  MeshData mesh = parse("a.obj", fold);
  const NormalCounts counts = add_normals(Cpu(), mesh);
  CHECK(counts.normals == 5);
  CHECK(counts.undefined == 1);
  CHECK(written("b.obj", mesh).bytes == fold_points +
                                            "vn 0 0.6 0.8\nvn 0 0.6 0.8\nvn 0 0 1\nvn 0 1 0\nvn 0 0 0\n"
                                            "f 1//1 2//2 3//3\nl 4 5\nf 2//2 1//1 4//4\n");
}

TEST_CASE("face normals go to faces only") {
  MeshData mesh = parse("a.obj", fold);
  add_normals(Cpu(), mesh, {.on = NormalsOn::faces});
  CHECK(written("b.obj", mesh).bytes ==
        fold_points + "vn 0 0 1\nvn 0 1 0\nf 1//1 2//1 3//1\nl 4 5\nf 2//2 1//2 4//2\n");
}

TEST_CASE("a crease gives a vertex a normal for each side") {
  MeshData mesh = parse("a.obj", fold);
  const std::string normals = "vn 0 0 1\nvn 0 0 1\nvn 0 0 1\nvn 0 1 0\nvn 0 0 0\nvn 0 1 0\nvn 0 1 0\n";
  SECTION("on its corners") {
    add_normals(Cpu(), mesh, {.on = NormalsOn::corners, .crease = 1});
    CHECK(written("b.obj", mesh).bytes ==
          fold_points + normals + "f 1//1 2//2 3//3\nl 4 5\nf 2//7 1//6 4//4\n");
  }
  SECTION("on copies of it") {
    add_normals(Cpu(), mesh, {.on = NormalsOn::corners, .crease = 1, .split_vertices = true});
    CHECK(written("b.obj", mesh).bytes == fold_points + "v 0 0 0 1 0 0\nv 4 0 0 0 1 0\n" + normals +
                                              "f 1//1 2//2 3//3\nl 4 5\nf 7//7 6//6 4//4\n");
  }
  SECTION("but not where the faces meet more gently") {
    CHECK(add_normals(Cpu(), mesh, {.on = NormalsOn::corners, .crease = 2}).normals == 5);
  }
}

TEST_CASE("new normals take the columns of the old") {
  MeshData mesh = grid(1, 1);
  mesh.vertex_attributes.emplace_back("old", HostVector<double>(12, 7), 3, Role::normal);
  mesh.vertex_attributes.emplace_back("heat", HostVector<float>(4, 0));
  add_normals(Cpu(), mesh);
  REQUIRE(mesh.vertex_attributes.size() == 2);
  CHECK(mesh.vertex_attributes[0].values == Values(HostVector<float>{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}));
}

TEST_CASE("normals of a mesh with no faces") {
  MeshData mesh = parse("a.obj", fold_points);
  const NormalsOn on = GENERATE(NormalsOn::vertices, NormalsOn::faces, NormalsOn::corners);
  CHECK(add_normals(Cpu(), mesh, {.on = on}).undefined == (on == NormalsOn::faces ? 0 : 5));
  CHECK_NOTHROW(validate(Cpu(), mesh));
}
