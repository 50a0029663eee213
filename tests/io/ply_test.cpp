#include <algorithm>
#include <cmath>

#include "io/scratch.hpp"

using namespace weft;

namespace {

const std::string ascii_triangle =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0.5\n3 0 1 2\n";

template <class... Numbers>
std::string packed(bool big_endian, Numbers... numbers) {
  const auto one = [&](auto number) {
    std::string bytes(reinterpret_cast<const char*>(&number), sizeof(number));
    if (big_endian) std::ranges::reverse(bytes);
    return bytes;
  };
  return (one(numbers) + ...);
}

std::string binary_triangle(bool big_endian, float last_z = 0.5F, int last_vertex = 2) {
  const std::string header = ascii_triangle.substr(0, ascii_triangle.find("0 0 0"));
  return replaced(header, "ascii", big_endian ? "binary_big_endian" : "binary_little_endian") +
         packed(big_endian, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, last_z, '\3', 0, 1, last_vertex);
}

}  // namespace

TEST_CASE("PLY: the three encodings hold the same mesh, and each is written back as it was") {
  for (const std::string& bytes : {ascii_triangle, binary_triangle(false), binary_triangle(true)}) {
    const MeshData mesh = parse("a.ply", bytes);
    CHECK(mesh.coordinates == HostVector<double>{0, 0, 0, 1, 0, 0, 0, 1, 0.5});
    CHECK(mesh.cells == Cells(CellType::triangle, {0, 1, 2}));
    CHECK(written("b.ply", mesh, std::nullopt).bytes == bytes);
    CHECK(written("b.ply", mesh, Encoding::binary_big_endian).bytes == binary_triangle(true));
  }
}

TEST_CASE("PLY: a file as people save it reads like a clean one") {
  const std::string& clean = ascii_triangle;
  const std::string binary = binary_triangle(false);
  for (const std::string& variant :
       {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, " ", " \t"),
        replaced(clean, "\n", " \n\n"), "\xEF\xBB\xBF" + clean, clean.substr(0, clean.size() - 1),
        replaced(replaced(clean, "float", "float32"), "uchar int", "uint8 uint32"),
        replaced(clean, "3 0 1 2", "3\n0 1\n2"), replaced(clean, "0\n1 0 0\n", "0 1 0 0 "),
        replaced(clean, "3 0 1 2", "3.0 0.0 1.00 2."), replaced(binary, "\n", "\r\n"), binary + "\n"}) {
    CAPTURE(variant);
    CHECK(written("b.ply", parse("a.ply", variant)).bytes == clean);
  }
}

TEST_CASE("PLY: binary data may start with a line end") {
  const std::string bytes =
      "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty uchar x\nproperty uchar "
      "y\nend_header\n";
  for (const char* line_end : {"\n", "\r\n", "\r"})
    CHECK(parse("a.ply", replaced(bytes, "\n", line_end) + "\n\r").coordinates ==
          HostVector<double>{10, 13, 0});
}

TEST_CASE("PLY: other properties, elements and comments survive in every encoding") {
  const std::string text =
      "ply\nformat ascii 1.0\ncomment by hand\nobj_info scanner 7\ncomment TextureFile skin one.png\n"
      "element vertex 3\nproperty double x\nproperty double y\nproperty double z\nproperty float texture_u\n"
      "property float texture_v\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
      "property uint64 id\nproperty list uchar short seen_by\n"
      "element face 2\nproperty list uchar int vertex_index\nproperty char kind\nproperty list uchar float "
      "texcoord\n"
      "element tristrips 1\nproperty list uchar int vertex_indices\n"
      "element edge 1\nproperty int vertex1\nproperty int vertex2\nproperty float kind\n"
      "element camera 1\nproperty float focal\nelement unused 0\nproperty int n\nend_header\n"
      "0.1 0 0 0.1 0.2 255 0 7 18446744073709551615 2 -1 300\n1 0 0 0 1 1 2 3 5 0\n0 1 0 1 1 4 5 6 6 1 9\n"
      "3 0 1 2 -5 6 0 0 1 0 0.5 1\n4 2 1 0 0 7 0\n7 0 1 2 -1 2 1 0\n0 2 0.25\n35.5\n";
  const MeshData mesh = parse("a.ply", text);
  CHECK(mesh.cells.size() == 4);
  CHECK(mesh.cells.type(2) == CellType::triangle_strip);
  CHECK(find(mesh.vertex_attributes, Role::color)->get(0, 2) == 7);
  CHECK(find(mesh.corner_attributes, Role::uv)->get(2, 0) == 0.5);
  CHECK(mesh.links.at(0).name == "skin one.png");
  const Written binary = written("b.ply", mesh, GENERATE(Encoding::binary, Encoding::binary_big_endian));
  CHECK(binary.losses.empty());
  CHECK(written("c.ply", parse("b.ply", binary.bytes)).bytes == text);
}

TEST_CASE("PLY: properties and elements may come in any order") {
  const MeshData mesh = parse("a.ply",
                              "ply\nformat ascii 1.0\nelement face 1\nproperty int tag\n"
                              "property list int uint vertex_indices\nelement vertex 1\nproperty int z\n"
                              "property float nz\nproperty float x\nproperty float nx\nproperty float ny\n"
                              "property double y\nend_header\n9 3 0 0 0\n3 6 1 4 5 2\n");
  CHECK(mesh.coordinates == HostVector<double>{1, 2, 3});
  CHECK(mesh.vertex_attributes.at(0).values == Values(HostVector<float>{4, 5, 6}));
  CHECK(mesh.cell_attributes.at(0).get(0, 0) == 9);
}

TEST_CASE("PLY: positions keep digits that their declared type would lose") {
  const std::string text = replaced(ascii_triangle, "0.5", "4499999.998");
  const MeshData mesh = parse("a.ply", text);
  CHECK(written("b.ply", mesh).bytes == text);
  CHECK(parse("b.ply", written("b.ply", mesh, Encoding::binary).bytes).coordinates.back() == 4499999.998);
  const MeshData single = parse("a.ply", binary_triangle(false, 0.1F));
  for (const char* name : {"b.obj", "b.ply"})
    CHECK(parse(name, written(name, single).bytes).coordinates.back() == double{0.1F});
}

TEST_CASE("PLY: a mistake in text is named with its line") {
  const auto [right, wrong, message] = GENERATE(table<std::string, std::string, std::string>({
      {"ply\n", "plywood\n", ":1: 'plywood' stands where"},
      {"ascii", "text", ":2: 'text' is not ascii"},
      {"vertex 3", "vertex -3", ":3: '-3' is not a whole number from 0"},
      {"vertex 3", "vertex 4000000000", ":3: unexpected end of file: 4000000000 'vertex' records"},
      {"float x", "float q", ":3: the element 'vertex' needs"},
      {"float y", "real y", ":5: 'real' is not a PLY number type"},
      {"float z", "float y", ":6: 'y' is declared twice"},
      {"uchar int", "uchar float", ":7: the element 'face' needs a list of integers"},
      {"end_header\n", "", ":9: '0' does not start a line of a PLY header"},
      {"1 0 0", "1 0", ":11: the line ends before the 'vertex' has all of its 'z'"},
      {"1 0 0", "1 0 0 255", ":11: '255' is more than the header declares"},
      {"0.5", "0,5", ":12: '0,5' is not a number"},
      {"0.5", "inf", ":12: 'inf' is not a finite coordinate"},
      {"0 1 2", "0 1 3", ":13: '3' is out of range: the file has 3 vertices"},
      {"0 1 2", "0 -1 2", ":13: '-1' is out of range"},
      {"3 0 1 2\n", "4000000000 0 1", ":13: unexpected end of file"},
      {"face 1", "face 2", ":14: unexpected end of file after 1 of 2 'face' records"},
      {"0 1 2\n", "0 1 2\n3 2 1 0\n", ":14: the file goes on"},
  }));
  CHECK_THROWS_WITH(parse("bad.ply", replaced(ascii_triangle, right, wrong)), mentions("bad.ply" + message));
}

TEST_CASE("PLY: a mistake in binary data is named with its byte") {
  const std::string good = binary_triangle(false);
  const auto byte = [&](std::size_t from_end) {
    return "byte " + std::to_string(good.size() - from_end) + ": ";
  };
  CHECK_THROWS_WITH(parse("a.ply", binary_triangle(false, 0, 977)),
                    mentions(byte(4) + "vertex 977 is out of"));
  CHECK_THROWS_WITH(parse("a.ply", binary_triangle(false, INFINITY)),
                    mentions(byte(17) + "inf is not a finite"));
  CHECK_THROWS_WITH(parse("a.ply", good + "more"), mentions(byte(0) + "4 bytes follow"));
  for (std::size_t size = 0; size < good.size(); ++size)
    CHECK_THROWS_AS(parse("a.ply", good.substr(0, size)), FileError);
}

TEST_CASE("PLY properties get distinct names, up to the limit that the reader has") {
  MeshData mesh;
  mesh.coordinates = {1, 2, 3};
  for (const char* name : {"heat", "heat_3", "heat", "heat", "heat_2"})
    mesh.vertex_attributes.emplace_back(name, HostVector<float>{7});
  CHECK_THAT(written("a.ply", mesh).bytes,
             mentions("heat\nproperty float heat_3\nproperty float heat_2\nproperty float heat_4\n"
                      "property float heat_2_2\n"));
  const Attribute heat = mesh.vertex_attributes[0];
  mesh.vertex_attributes.resize(65000, heat);
  CHECK(parse("a.ply", written("a.ply", mesh).bytes).vertex_attributes.size() == 65000);
  mesh.vertex_attributes.resize(65536, heat);
  CHECK_THROWS_WITH(written("a.ply", mesh), mentions("limit of 65536"));
}
