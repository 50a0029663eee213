#include <cmath>

#include "io/scratch.hpp"

using namespace weft;

namespace {

const std::string corner_points = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0.5 0.25 -2\n";

std::string rewritten(const std::string& text) {
  const Written result = written("out.obj", parse("in.obj", text));
  CHECK(result.losses.empty());
  return result.bytes;
}

}  // namespace

TEST_CASE("OBJ: positions, cells and their order") {
  const MeshData mesh =
      parse("a.obj", corner_points + "f 1 2 3\nl 1 4\nf 4 3 2 1\np 2\nl 1 2 3\nf 1 2 3 4 1\n");
  CHECK(mesh.coordinates == HostVector<double>{0, 0, 0, 1, 0, 0, 0, 1, 0, 0.5, 0.25, -2});
  Cells expected;
  expected.add(CellType::triangle, {0, 1, 2});
  expected.add(CellType::line, {0, 3});
  expected.add(CellType::quad, {3, 2, 1, 0});
  expected.add(CellType::point, {1});
  expected.add(CellType::polyline, {0, 1, 2});
  expected.add(CellType::polygon, {0, 1, 2, 3, 0});
  CHECK(mesh.cells == expected);
}

TEST_CASE("OBJ: a file as people save it reads like a clean one") {
  const std::string clean = corner_points + "g lid\nf 1 2 3\nf 2 3 4\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& variant :
       {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, " ", "\t"),
        replaced(clean, " ", "   "), replaced(clean, "\n", " \n\n  "), replaced(clean, " ", " \\\r\n "),
        "\xEF\xBB\xBF" + clean, utf16, clean.substr(0, clean.size() - 1), clean + '\x1A',
        clean + std::string(9, '\0'), replaced(clean, "0.5 0.25 -2", "+.5 25E-002 -2."),
        replaced(clean, "f 2 3 4", "f -3 +3 000000000004"), replaced(clean, "f 2 3 4", "f 2.0 3.0 4.0"),
        replaced(clean, "f 1 2 3", "f 1/1/1 2// 3/0/3")}) {
    CAPTURE(variant);
    CHECK(rewritten(variant) == clean);
  }
  CHECK(parse("UPPER.OBJ", clean).cells.size() == 2);
}

TEST_CASE("OBJ: what the file holds is written back") {
  const std::string text = GENERATE(
      "# licence\nmtllib a b.mtl\no thing\nv 0 0 0\n# second\nv 1 0 0\nv 0 1 0\ng x y\nusemtl Material "
      "#25\ns 1\n"
      "f 1 2 3\no empty\nusemtl unused\no other\nusemtl Material #25\ns off\nf 3 2 1\ng\nf 1 3 2\n# end\n",
      "v 0 0 0 0.5\nv 1 0 0\nv 0 1 0 1 0.5 0.25\nv 1 1 1 0 0 0 1\n",
      "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5\nvt 0 1\nvt 1 1 0.5\nvt 9 9\nvn 0 0 1\nf 1/3/1 2/2/1 3/1/1\nf 1 2 "
      "3\n"
      "f 1//1 2//1 3//1\nl 1/1 2/2\np 1 2 3\n",
      "v 0 0 0\nv 1 0 0\nvn 0 0 1\nvn 0 1 0\n",
      "v 512344.999 4499999.998 1e-20\nv 0.1 0.30000000000000004 -0\nt crease 2/1/0 1 5 4.7\n",
      "# only this\n");
  CHECK(rewritten(text) == text);
}

TEST_CASE("OBJ: relative indices count back from their own line") {
  CHECK(rewritten("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf -3/-1 -2/-1 -1/-1\ng arc\ncurv 0 1 -1 -2\nend\n"
                  "v 2 2 2\nvt 1 1\ng\nf -1/-1 -2/-2 1/1\n") ==
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 2 2\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/1\ng arc\ncurv 0 1 3 2\nend\ng\n"
        "f 4/2 3/1 1/1\n");
}

TEST_CASE("OBJ: comments end the numbers of a line, and never continue") {
  const MeshData mesh =
      parse("a.obj", "# C:\\models\\\nv 1 2 3 # 4 5\nv 4 5 6#7\nvn 1.#QNAN -1.#INF nan\nl 1 2#3\n");
  CHECK(mesh.coordinates == HostVector<double>{1, 2, 3, 4, 5, 6});
  CHECK(mesh.cells.corners == HostVector<Index>{0, 1});
  CHECK(mesh.notes.size() == 4);
  const auto& normal = std::get<HostVector<double>>(mesh.corner_attributes.at(0).values);
  CHECK((std::isnan(normal[0]) && normal[1] == -INFINITY && std::isnan(normal[2])));
}

TEST_CASE("OBJ: a mistake is named with its line") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {"f 1 2 5", "'5' is out of range: the file has 4 'v' lines"},
      {"f 1 2 4294967298", "'4294967298' is out of range"},
      {"f 1 2 99999999999999999999999", "'99999999999999999999999' is out of range"},
      {"f 1 2 -5", "'-5' counts back past"},
      {"f 0 1 2", "'0' names no vertex"},
      {"f 1 2", "the line ends before the face has 3 corners"},
      {"f 1 2 3.5", "'3.5' is not a whole number"},
      {"f 1 2 3x", "'3x' is not a whole number"},
      {"f 1/2 2/1 3/1\nvt 0 0", "'1/2' is out of range: the file has 1 'vt' lines"},
      {"v 1 2", "the line ends before the vertex has 3 coordinates"},
      {"v 1 2 3 4 5", "a vertex has x y z"},
      {"v 1,5 2 3", "'1,5' is not a number (decimals take a point"},
      {"v 1 2 1e", "'1e' is not a number"},
      {"v 1 2 +-3", "'+-3' is not a number"},
      {"v 1 1e999 3", "'1e999' is not a finite coordinate"},
      {"v 1 -nan(ind) 3", "'-nan(ind)' is not a finite coordinate"},
      {"v 1 2 -1.#IND", "'-1.#IND' is not a finite coordinate"},
      {"V 1 2 3", "'V' does not start an OBJ statement"},
      {"v1 2 3", "'v1' does not start"},
      {"1 2 3", "'1' does not start"},
      {"v\xC2\xA0"
       "1 2 3",
       "'v\\xa01' does not start"},
      {"v 1 −2 3", "'−2' is not a number (it has a character outside ASCII)"},
  }));
  const std::string text = corner_points + "f 1 2 3\n" + line + "\nf 1 2 4\n";
  for (const char* line_end : {"\n", "\r\n", "\r"})
    CHECK_THROWS_WITH(parse("bad.obj", replaced(text, "\n", line_end)), mentions("bad.obj:6: " + cause));
}

TEST_CASE("OBJ: a file with no mesh is refused") {
  CHECK_THROWS_WITH(parse("a.obj", ""), mentions("a.obj: the file is empty"));
  CHECK_THROWS_WITH(parse("a.obj", "version one\nsize 12\n"), mentions("not an OBJ mesh"));
  CHECK_THROWS_WITH(parse("a.obj", "v 1 2 3\nv 1 2"), mentions("a.obj:2: unexpected end of file"));
  CHECK_THROWS_WITH(parse("a.step", "solid"), mentions("a.step: the extension names no format"));
  CHECK_THROWS_WITH(read_mesh(Scratch() / "absent.obj"), mentions("absent.obj: cannot open: No such file"));
}

TEST_CASE("OBJ: a long file is the same on any number of threads, and so is its first mistake") {
  constexpr Index count = 30000;
  std::string text;
  for (Index i = 0; i < count; ++i)
    text += "v " + std::to_string(i) + " 0 \\\r\n 0\nvt 0 1\nusemtl " + std::to_string(i / 1000) +
            "\nf -1/-1 1/1 \\\n" + std::to_string(count) + "/1\n";
  const Scratch scratch;
  const Cpu cpu(GENERATE(1, 2, 5));
  const MeshData mesh = read_mesh(cpu, scratch.put("long.obj", text));
  REQUIRE(mesh.cells.size() == count);
  Index wrong = 0;
  for (Index i = 0; i < count; ++i)
    wrong +=
        mesh.coordinates[3 * i] != i || mesh.cells[i][0] != i || mesh.corner_attributes[0].row(3 * i) != i;
  CHECK(wrong == 0);
  REQUIRE(mesh.groups.size() == 30);
  CHECK(mesh.groups[17].runs[0].first == 17000);
  CHECK(mesh.groups[17].cell_count() == 1000);

  text = replaced(replaced(text, "v 9000 ", "v x "), "v 29000 ", "v y ");
  CHECK_THROWS_WITH(read_mesh(cpu, scratch.put("long.obj", text)), mentions("long.obj:54001: 'x'"));
}
