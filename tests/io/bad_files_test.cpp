#include "fuzz/exercise.hpp"
#include "io/samples.hpp"

using namespace weft;

namespace {

/// A sample with one thing replaced must be refused with this message.
struct Damage {
  std::string name, from, to, message;
};

}  // namespace

TEST_CASE("a damaged file is refused with its line, the offending text and the cause") {
  const Damage damage = GENERATE(values<Damage>({
      {"plate.msh", "4.1 0 8", "4 0 8", ":2: '4' is not version 2.2, 4.1 or 4.2"},
      {"plate.msh", "2 0 0.25", "2 0 0,25", ":31: '0,25' is not a number (decimals take a point"},
      {"plate.msh", "2 0 0.25", "2 0 nan", ":31: 'nan' is not a finite coordinate"},
      {"plate.msh", "4 4 7 5", "4 4 6 5", ":42: '6' is the tag of no node"},
      {"plate.msh", "\n5\n5000", "\n4\n5000", "two nodes before this have the tag 4"},
      {"plate.msh", "2 6 3 5", "2 4000000000 3 5", "cannot hold 4000000000 nodes"},
      {"plate.msh", "2 2 2 2\n", "2 2 999 2\n", ":40: 999 is not an element type"},
      {"plate.msh", "3 4 2 9", "2 2 2 9", ":40: '2' stands where '$EndElements' should"},
      {"plate.msh", "$EndComments", "", "unexpected end of file before '$EndComments'"},
      {"polytopes.msh", "2 1 34 1", "2 1 35 1",
       ":40: an entity of dimension 2 cannot have polytopes of type 35"},
      {"polytopes.msh", "5 5 11 12 16", "5 2 11 12 16", ":42: 2 nodes are too few for a polygon"},
      {"polytopes.msh", "7 5 4 11", "7 5 4 10", ":45: 10 is the tag of no node"},
      {"polytopes.msh", "1 3 1 7", "2 3 1 7", ":50: element 7 cannot belong to both partition 1 and 2"},
      {"polytopes.msh", "$Edges\n2", "$Edges\n4000000000", "cannot hold 4000000000 edges or faces"},
      {"polytopes.msh", "4 1 2 1\n7", "4 1 2 1\n8", ":68: 8 is the tag of no element"},
      {"polytopes.msh", "12 15\n2\n12", "12 15\n3\n12", ":86: a block of 3 makes more values"},
      {"polytopes.msh", "34 5 1\n", "34 4000000000 1\n", "cannot hold 4000000000 values"},
      {"tet10.msh", "3 5 6 7\n", "3 5 6 45\n", ":23: 45 is the tag of no node"},
      {"tet10.msh", "$Elements\n3", "$Elements\n2", ":25: 3 comes after all the elements"},
      {"tet10.msh", "$Elements\n3", "$Elements\n4", ":26: unexpected end of the section"},
      {"colours.off", "3 0 1 2 0.0", "3 0 1 4 0.0", ":10: '4' is out of range"},
      {"colours.off", "4 3 0", "4 2 0", ":10: the file goes on"},
      {"colours.off", "4 3 0", "4 4 0", "unexpected end of file"},
      {"colours.off", "4 3 0", "4000000000 3 0", "cannot hold 4000000000 vertices"},
      {"colours.off", "STCNOFF", "ply", ":1: 'ply' is not 'OFF'"},
      {"two_solids.stl", "1.5 1 0", "1,5 1 0", ":14: '1,5' is not a number"},
      {"two_solids.stl", "  vertex 1.5 1 0\n", "", ":16: this facet has 2 vertices"},
      {"two_solids.stl", "1.5 1 0", "1.5 1 0 7", ":14: '7' is not a word of an STL file"},
      {"two_solids.stl", "endfacet\nendsolid right\n", "", "unexpected end of file"},
      {"features.mesh", "1 2 4 0", "1 2 5 0", ":21: '5' is out of range"},
      {"features.mesh", "1 2 4 0", "0 2 4 0", ":21: '0' is out of range"},
      {"features.mesh", "Triangles\n2\n1 3", "Triangles\n1\n1 3", ":21: '1' stands where a keyword should"},
      {"features.mesh", "Ridges\n1\n1", "Ridges\n1\n2", ":41: '2' is out of range"},
      {"features.mesh", "Vertices\n4", "Vertices\n99999999999", "cannot hold 99999999999 vertices"},
      {"strips.vtk", "4 0 1 2 3", "4 0 1 2 4", ":13: '4' is out of range"},
      {"strips.vtk", "4 0 1 2 3", "5 0 1 2 3", ":13: the 1 cells need more"},
      {"strips.vtk", "POLYDATA", "STRUCTURED_POINTS", ":4: 'STRUCTURED_POINTS' is not"},
      {"strips.vtk", "POINTS 4", "POINTS 3000000000", "cannot hold 3000000000 points"},
      {"strips.vtk", "POINTS 4", "POINTS 3", ":9: '1' is not a keyword"},
      {"pieces.vtu", "4 0 1 2 3\n<", "5 0 1 2 3\n<", ":55: '5' is out of range"},
      {"pieces.vtu", "0.5 0.5 1", "0,5 0,5 1", ":50: '0,5' is not a number"},
      {"pieces.vtu", "\n8\n", "\n12\n", ":34: cell 0 has 4 points, but its type '12' (hexahedron) needs 8"},
      {"pieces.vtu", "\n5 4 0", "\n6 4 0", "the faces of polyhedron 0 do not add up"},
      {"pieces.vtu", "NumberOfPoints=\"5\"", "NumberOfPoints=\"4000000000\"",
       "cannot hold 12000000000 numbers"},
      {"pieces.vtu", "</VTKFile>", "", "unexpected end of file"},
  }));
  INFO(damage.name << ": " << damage.to);
  CHECK_THROWS_WITH(parse(damage.name, replaced(sample(damage.name), damage.from, damage.to)),
                    mentions(damage.name) && mentions(damage.message));
}

TEST_CASE("an empty file is refused in every format") {
  for (std::size_t format = 0; format < format_count; ++format)
    for (const char* text : {"", " \r\n", "\xEF\xBB\xBF"})
      CHECK_THROWS_WITH(parse("a." + std::string(name_of(static_cast<Format>(format))), text),
                        mentions("the file is empty"));
}

TEST_CASE("binary STL whose count is wrong is refused") {
  std::string bytes = written("a.stl", parse("a.stl", sample("two_solids.stl")), Encoding::binary).bytes;
  CHECK_THROWS_WITH(parse("a.stl", bytes.substr(0, 150)),
                    mentions("byte 80: unexpected end of file: the header declares 2 facets"));
  bytes[80] = 1;
  CHECK_THROWS_WITH(parse("a.stl", bytes), mentions("the file goes on"));
}

TEST_CASE("a compressed block must inflate to the size that it states") {
  MeshData mesh;
  mesh.coordinates.assign(3000, 0.0);
  mesh.origin.format = Format::vtu;
  mesh.origin.encoding = Encoding::binary;
  mesh.origin.vtu = {true, true, false, GENERATE(Compression::zlib, Compression::lz4, Compression::lzma)};
  const std::string bytes = written("a.vtu", mesh, std::nullopt).bytes;
  const auto claiming = [&](std::uint32_t points) {
    std::string file = replaced(bytes, "\"1000\"", '"' + std::to_string(points) + '"');
    const std::uint32_t size = 24 * points;
    return file.replace(file.find("\n_") + 10, 4, reinterpret_cast<const char*>(&size), 4);
  };
  CHECK(parse("a.vtu", claiming(1000)).vertex_count() == 1000);
  CHECK_THROWS_WITH(parse("a.vtu", claiming(10)), mentions("does not inflate to the 240 bytes"));
  CHECK_THROWS_WITH(parse("a.vtu", claiming(1001)), mentions("does not inflate to the 24024 bytes"));
  CHECK_THROWS_WITH(parse("a.vtu", claiming(170'000'000)), mentions("cannot inflate to the 4080000000"));
}

TEST_CASE("a negative index in a binary VTU array is named with its sign") {
  MeshData mesh = parse("a.stl", sample("two_solids.stl"));
  mesh.origin.format = Format::vtu;
  mesh.origin.encoding = Encoding::binary;
  mesh.origin.vtu = {true, true, false, Compression::none};
  const std::string bytes = written("a.vtu", mesh, Encoding::binary).bytes;
  const std::string corners("\1\0\0\0\3\0\0\0", 8), wrong("\1\0\0\0\xFE\xFF\xFF\xFF", 8);
  CHECK_THROWS_WITH(parse("a.vtu", replaced(bytes, corners, wrong)),
                    mentions("number 4 of this array: '-2' is out of range"));
}

TEST_CASE("many fields that are nearly empty are refused before they fill the memory") {
  MeshData cloud;
  cloud.coordinates.assign(30000, 0.0);
  std::string text = written("a.msh", cloud).bytes;
  for (int step = 0; step < 2000; ++step) text += "$NodeData\n0\n0\n3\n0\n1\n0\n$EndNodeData\n";
  CHECK_THROWS_WITH(parse("a.msh", text), mentions("too many and too sparse"));
}

TEST_CASE("the first fault of a large file is found at its line, on any number of threads") {
  std::string text = "MeshVersionFormatted 2\nDimension 2\nVertices 60000\n";
  for (int line = 4; line < 60004; ++line)
    text += line == 31234 || line == 55555 ? "1 x 0\n" : line % 1000 == 0 ? "1 2 0 # 3 4\n" : "1 2 0\n";
  const Scratch folder;
  for (const int threads : {1, 4})
    CHECK_THROWS_WITH(read_mesh(Cpu(threads), folder.put("a.mesh", text)), mentions(":31234: 'x'"));
  const MeshData mesh = read_mesh(Cpu(4), folder.put("a.mesh", replaced(text, "x", "2")));
  CHECK(std::ranges::count(mesh.coordinates, 2) == 60000);
}

TEST_CASE("a file that is cut short anywhere is refused, or is a mesh that the tools can handle") {
  const std::string name = GENERATE("colours.off", "features.mesh", "pieces.vtu", "plate.msh", "strips.vtk",
                                    "tet10.msh", "two_solids.stl", "polytopes.msh");
  const Format format = format_of(name);
  const bool has_binary = format != Format::off && format != Format::medit;
  for (const std::string& whole :
       {sample(name),
        written(name, parse(name, sample(name)), has_binary ? Encoding::binary : Encoding::ascii).bytes}) {
    CHECK(exercise(format, whole));
    std::size_t refused = 0;
    for (std::size_t size = 0; size < whole.size(); ++size)
      refused += exercise(format, whole.substr(0, size)) ? 0 : 1;
    CHECK(refused > whole.size() / 3);
  }
}
