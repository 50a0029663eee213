#include <weft/mesh/generate.hpp>

#include "io/scratch.hpp"

using namespace weft;

namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

std::string ply_of(const std::string& declarations, const std::string& records) {
  return "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
         declarations + "end_header\n" + records;
}

}  // namespace

TEST_CASE("OBJ comes back whole from PLY") {
  const std::string text = GENERATE(
      "# mine\nmtllib a b.mtl\no part\n" + square +
          "usemtl Material #1\nf 1 2 3\ng top side\nusemtl x\nf 1 3 4\n",
      square + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 0.123456789012\nf 1/1 2/2 3/3 4/4\n",
      square + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0.5 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3\nf 1/4 3/5 4/6\nf 1 2 4\n",
      square +
          "vn 0 0 1\nvn 0 0 1\nvn 0 0 1\nvn 1 0 0\nvn 1 0 0\nvn 1 0 0\nf 1//1 2//2 3//3\nf 1//4 3//5 4//6\n",
      square + "usemtl a\nf 1 2 3\nusemtl b\nl 1 4\np 2 3\n", std::string("v 0.1 0 0 0.3 0.25 1\n"));
  const Written ply = written("a.ply", parse("a.obj", text), GENERATE(Encoding::ascii, Encoding::binary));
  CHECK(ply.losses.empty());
  const Written obj = written("b.obj", parse("a.ply", ply.bytes));
  CHECK(obj.losses.empty());
  CHECK(obj.bytes == text);
}

TEST_CASE("colours and texture coordinates take the forms that other programs read") {
  const std::string ply = ply_of(
      "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty float s\nproperty float t\n"
      "element face 1\nproperty list uchar int vertex_indices\n",
      "0 0 0 255 192 0 0.1 0\n1 0 0 0 0 0 0.1 0\n1 1 0 0 0 0 0.1 0\n0 1 0 0 0 51 0.1 0\n4 0 1 2 3\n");
  const MeshData mesh = parse(
      "a.obj",
      "v 0 0 0 1 0.752941 0\nv 1 0 0 0 0 0\nv 1 1 0 0 0 0\nv 0 1 0 0 0 0.2\nvt 0.1 0\nf 1/1 2/1 3/1 4/1\n");
  CHECK(written("b.ply", mesh).bytes == ply);
  CHECK_THAT(written("b.obj", parse("b.ply", ply)).bytes, mentions("v 0 0 0 1 0.7529412 0\n"));
}

TEST_CASE("what OBJ cannot hold is named") {
  const Written obj = written(
      "a.obj", parse("a.ply", ply_of("property float confidence\nelement tristrips 1\n"
                                     "property list int int vertex_indices\nproperty int part\n"
                                     "element camera 1\nproperty float focal\n",
                                     "0 0 0 1\n1 0 0 1\n1 1 0 1\n0 1 0 1\n9 0 1 3 2 2 -1 3 1 0 5\n35\n")));
  CHECK(obj.bytes == square + "f 1 2 4\nf 4 2 3\nf 4 2 1\n");
  for (const char* lost : {"'confidence'", "'part'", "'camera'", "triangle_strip"})
    CHECK_THAT(obj.losses, mentions(lost));
}

TEST_CASE("what PLY cannot hold is named") {
  const Written ply = written(
      "a.ply",
      parse("a.obj", square + "v 2 2 2 1 0 0\nvt 0 0\nl 1 2 3\nf 1 2 3\nl 3 4\nt crease 2/1/0 1 2 4.7\n"));
  for (const char* lost : {"polyline", "changed order", "'t'", "'color'", "'uv'"})
    CHECK_THAT(ply.losses, mentions(lost));
  CHECK(parse("a.ply", ply.bytes).cells.corners == HostVector<Index>{0, 1, 1, 2, 2, 3, 0, 1, 2});
}

TEST_CASE("names and comments stay text") {
  MeshData mesh = grid(1, 1);
  const std::string hostile = "a\nend_header\rv 9 9 9\\";
  mesh.groups.push_back({GroupKind::material, hostile, {{0, 2}}});
  mesh.notes.push_back({Note::Kind::comment, hostile});
  mesh.links.push_back({Link::Kind::materials, hostile});
  mesh.vertex_attributes.emplace_back(hostile, HostVector<float>{1, 2, 3, 4});
  mesh.vertex_attributes.emplace_back("x", HostVector<float>{5, 6, 7, 8});
  const char* name = GENERATE("a.obj", "a.ply");
  const MeshData back = parse(name, written(name, mesh).bytes);
  CHECK(back.coordinates == mesh.coordinates);
  CHECK(back.cells == mesh.cells);
  CHECK(back.groups.at(0).name == "a end_header v 9 9 9\\");
}

TEST_CASE("a PLY header made from OBJ is ASCII, and names come back from it") {
  const std::string rest = square + "g 100%41 \xE6\nf 1 2 3\n";
  const std::string ply = written("a.ply", parse("a.obj", "# café 5%\n" + rest)).bytes;
  CHECK_THAT(ply, mentions("comment caf%C3%A9 5%\ncomment name_of group 0 100%2541 %E6\n"));
  CHECK_THAT(written("b.obj", parse("a.ply", ply)).bytes, mentions(rest));
}

TEST_CASE("links lead to the same files from another folder") {
  const Scratch scratch;
  const auto [link, moved] = GENERATE(table<std::string, std::string>({
      {"a.mtl", "../in/a.mtl"},
      {"my file.mtl", "../in/my file.mtl"},
      {"a.mtl ./b.mtl", "../in/a.mtl\nmtllib ../in/b.mtl"},
      {".\\sub\\a.mtl", "../in/sub/a.mtl"},
      {"../out/a.mtl", "a.mtl"},
      {"/abs/a.mtl", "/abs/a.mtl"},
      {"C:\\a.mtl", "C:\\a.mtl"},
  }));
  const MeshData mesh = read_mesh(scratch.put("in/a.obj", "mtllib " + link + "\n" + square));
  write_mesh(scratch.put("out/b.obj", ""), mesh);
  CHECK(scratch.get("out/b.obj") == "mtllib " + moved + "\n" + square);
  write_mesh(scratch / "in/b.obj", mesh);
  CHECK(scratch.get("in/b.obj") == scratch.get("in/a.obj"));
}

TEST_CASE("links follow a mesh through symbolic links") {
  const Scratch scratch;
  const std::string text = "mtllib a.mtl\n" + square;
  scratch.put("in/a.mtl", "");
  scratch.put("work/b.obj", "");
  std::filesystem::create_symlink(scratch.put("in/a.obj", text), scratch / "work/a.obj");
  write_mesh(scratch / "b.obj", read_mesh(scratch / "work/a.obj"));
  CHECK_THAT(scratch.get("b.obj"), mentions("mtllib in/a.mtl\n"));

  scratch.put("work/a.mtl", "");
  write_mesh(scratch / "b.obj", read_mesh(scratch / "work/a.obj"));
  CHECK_THAT(scratch.get("b.obj"), mentions("mtllib work/a.mtl\n"));

  write_mesh(scratch / "work/a.obj", read_mesh(scratch / "in/a.obj"));
  CHECK(scratch.get("in/a.obj") == text);
}

TEST_CASE("a physical name is one word in OBJ, and a warning shows its letters") {
  MeshData mesh = grid(1, 1);
  mesh.groups = {{GroupKind::physical, "in let", {{0, 2}}, 2, 1},
                 {GroupKind::physical, "сталь 2\x1B\xE9", {{1, 1}}, 2, 2}};
  const Written obj = written("a.obj", mesh);
  CHECK_THAT(obj.bytes, mentions("\ng in_let\n") && mentions("\ng in_let сталь_2"));
  CHECK_THAT(obj.losses, mentions("'in let' became 'in_let'") && mentions("'сталь 2\\x1b\\xe9' became"));
}

TEST_CASE("the time of a field is named where it has no place") {
  MeshData mesh = grid(1, 1);
  mesh.vertex_attributes.emplace_back("heat", HostVector<double>{1, 2, 3, 4}).details = {
      .reals = {2.5}, .integers = {0, 1, 4}};
  CHECK_THAT(written(GENERATE("a.ply", "a.vtk", "a.vtu"), mesh).losses, mentions("the time 2.5 of 'heat'"));
  CHECK(written("a.msh", mesh).losses.empty());
}

TEST_CASE("colours in legacy VTK text are colours in VTU, or are named") {
  const auto as_vtu = [](const std::string& colour) {
    return written("a.vtu",
                   parse("a.vtk",
                         "# vtk DataFile Version 4.2\n\nASCII\nDATASET POLYDATA\nPOINTS 1 float 0 0 0\n"
                         "POINT_DATA 1\nCOLOR_SCALARS paint 3\n" +
                             colour));
  };
  CHECK_THAT(written("a.ply", parse("a.vtu", as_vtu("1 0.752941 0.2").bytes)).bytes,
             mentions("uchar red\n") && mentions(" 255 192 51\n"));
  CHECK_THAT(as_vtu("1 0.5 0").losses, mentions("'paint'"));
}

TEST_CASE("physical tags that are all 0 stay an array in VTU, and are no field in MSH") {
  MeshData mesh = grid(1, 1);
  mesh.cell_attributes.emplace_back("gmsh:physical", HostVector<std::int32_t>{0, 0});
  const MeshData read = parse("a.vtu", written("a.vtu", mesh).bytes);
  CHECK_THAT(written("b.vtu", read).bytes, mentions("gmsh:physical"));
  CHECK_THAT(written("b.msh", read).bytes, !mentions("gmsh:physical"));
}
