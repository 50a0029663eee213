// What the samples in files/ mean, and that they survive being read and written.

#include "io/samples.hpp"

using namespace weft;

namespace {

const std::vector<std::string> sample_names{"colours.off",    "features.mesh", "pieces.vtu",
                                            "plate.msh",      "strips.vtk",    "tet10.msh",
                                            "two_solids.stl", "polytopes.msh"};

using Corners = std::vector<Index>;
Corners corners(const MeshData& mesh, std::size_t cell) {
  return {mesh.cells[cell].begin(), mesh.cells[cell].end()};
}

template <class... T>
std::string bytes_of(T... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof(T)) + ...);
}

}  // namespace

TEST_CASE("each sample is written back byte for byte") {
  const std::string name = sample_names.at(GENERATE(0, 1, 2, 3, 4, 5, 6, 7));
  const Written copy = written(name, parse(name, sample(name)), std::nullopt);
  CHECK(copy.bytes == sample(name));
  CHECK(copy.losses.empty());
}

TEST_CASE("a sample is the same however an editor saved it") {
  const std::string name = sample_names.at(GENERATE(0, 1, 2, 3, 4, 5, 6, 7)), clean = sample(name);
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& text :
       {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, "\n", " \t\n"),
        "\xEF\xBB\xBF" + clean, utf16, replaced(clean, " 0", "\t  0"), clean.substr(0, clean.size() - 1),
        clean + "\n\n", clean + "\x1A"}) {
    INFO(text);
    CHECK(written(name, parse(name, text), std::nullopt).bytes == clean);
  }
}

TEST_CASE("MSH 4.1: tags, overlapping groups, periodic links and fields") {
  const MeshData mesh = parse("a.MSH", sample("plate.msh"));
  CHECK(corners(mesh, 2) == Corners{2, 4, 5});
  REQUIRE(mesh.groups.size() == 3);
  CHECK(mesh.groups[0] == Group{GroupKind::physical, "left side", {{0, 1}}, 1, 5});
  CHECK(mesh.groups[1] == Group{GroupKind::physical, "plate", {{1, 3}}, 2, 5});
  CHECK(mesh.groups[2] == Group{GroupKind::physical, "hot", {{2, 2}}, 2, 6});
  CHECK(mesh.periodic_links.at(0).pairs == HostVector<Index>{4, 0, 5, 1});
  CHECK(find(mesh.vertex_attributes, "heat")->get(5, 0) == 99);
  CHECK(find(mesh.vertex_attributes, "heat")->length(0) == 0);
  CHECK(find(mesh.cell_attributes, "strain")->get(3, 2) == 3);
  CHECK(find(mesh.corner_attributes, "flux")->get(1, 0) == 0.2);

  const Written old = written("a.msh", mesh, Encoding::ascii, "2.2");
  CHECK_THAT(old.losses, mentions("once for each of its groups") && mentions("entities"));
  CHECK(parse("a.vtu", written("a.vtu", parse("a.msh", old.bytes)).bytes).cells == mesh.cells);
}

TEST_CASE("MSH 2.2: nodes come into VTK's order") {
  const MeshData mesh = parse("a.msh", sample("tet10.msh"));
  CHECK(corners(mesh, 1) == Corners{0, 1, 2, 3, 4, 5, 6, 7, 9, 8});
  CHECK(find(mesh.cell_attributes, Role::partitions)->get(1, 2) == -2);
  CHECK(mesh.groups.at(2).label() == "volume_2");

  const Written retagged =
      written("a.msh", parse("a.msh", replaced(sample("tet10.msh"), "\n3 11", "\n2 11")));
  CHECK(retagged.bytes == sample("tet10.msh"));
  CHECK_THAT(retagged.losses, mentions("the tags repeat"));
}

TEST_CASE("MSH 4.1 from a 32-bit program") {
  const MeshData mesh =
      parse("a.msh", "$MeshFormat\n4.1 1 4\n" + bytes_of(1) + "\n$EndMeshFormat\n$Nodes\n" +
                         bytes_of(1, 1, 8, 8, 0, 1, 0, 1, 8, 1.0, 2.0, 3.0) + "\n$EndNodes\n$Elements\n" +
                         bytes_of(1, 1, 1, 1, 0, 1, 15, 1, 1, 8) + "\n$EndElements\n");
  CHECK(mesh.coordinates == HostVector<double>{1, 2, 3});
  CHECK(corners(mesh, 0) == Corners{0});
}

TEST_CASE("STL: binary is told from text by more than its first word") {
  const std::string facet =
      bytes_of(0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F, -0.F, -0.F, 0.F, 0.F, std::uint16_t{0x7C00});
  for (std::string header : {"solid part\nfacet", "\xFF\xFE", ""}) {
    header.resize(80, ' ');
    const std::string file = std::string(header).append(bytes_of(1)).append(facet);
    const MeshData mesh = parse("a.stl", file);
    CHECK(corners(mesh, 0) == Corners{0, 1, 0});
    CHECK(find(mesh.cell_attributes, "stl:attribute")->get(0, 0) == 0x7C00);
    CHECK(written("a.stl", mesh, std::nullopt).bytes.substr(0, 96) == file.substr(0, 96));
  }
  const std::string header(80, 'x');
  CHECK(parse("a.stl", header + bytes_of(0) + facet + facet).cells.size() == 2);
  CHECK(parse("a.stl", header + bytes_of(1) + facet + std::string(300, '\0')).cells.size() == 1);
  CHECK(parse("a.stl",
              "SOLID a FACET NORMAL 0 0 1 OUTER LOOP VERTEX 0 0 0 VERTEX 1 0 0 VERTEX 0 1 0 ENDLOOP ENDFACET "
              "ENDSOLID")
            .cells.size() == 1);
  const MeshData solids = parse("a.stl", sample("two_solids.stl"));
  CHECK(corners(solids, 1) == Corners{1, 3, 2});
  CHECK(solids.groups.at(0) == Group{GroupKind::object, "left part", {{0, 1}}});
}

TEST_CASE("OFF: the header and the lines may be laid out in many ways") {
  const std::string points = "0 0 0\n1 0 0\n0 1 0\n";
  for (const std::string& text : {"OFF3 1 0\n" + points + "3 0 1 2", "3 1\n" + points + "3 0 1 2",
                                  "# a\noff # b\n\n3\n1 3\n" + points + "3 0 1 2#c",
                                  std::string("OFF 3 1 0 0 0 0 1 0\n0 0 1 0 3\n0 1 2"),
                                  std::string("nOFF 2\n3 1 0\n0 0\n1D0 0\n0 1\n3 0 1 2")}) {
    const MeshData mesh = parse("a.off", text);
    CHECK(mesh.coordinates == HostVector<double>{0, 0, 0, 1, 0, 0, 0, 1, 0});
    CHECK(corners(mesh, 0) == Corners{0, 1, 2});
  }
  const MeshData mesh = parse("a.off", sample("colours.off"));
  CHECK(find(mesh.vertex_attributes, Role::color)->numbers<std::uint8_t>(3)[3] == 128);
  CHECK(find(mesh.vertex_attributes, Role::uv)->get(3, 1) == 1);
  CHECK(find(mesh.cell_attributes, Role::color)->numbers<double>(0)[1] == 0.5);
}

TEST_CASE("MEDIT: references are groups, and an ordering section places the nodes") {
  const MeshData mesh = parse("a.mesh", sample("features.mesh"));
  CHECK(mesh.groups.at(1) == Group{GroupKind::physical, "", {{1, 1}}, 2, 7});
  CHECK(mesh.tables.at(1).columns.at(0).get(0, 0) == 2);
  CHECK(find(mesh.vertex_attributes, Role::normal)->get(2, 2) == -1);
  const MeshData curved = parse("a.mesh",
                                "MeshVersionFormatted 2 Dimension 2 Vertices 3 0 0 0 1 0 0 2 0 0 EdgesP2 1 1 "
                                "2 3 0\nEdgesP2Ordering\n3\n0\n1\n2\n");
  CHECK(corners(curved, 0) == Corners{0, 2, 1});
  CHECK_THAT(written("a.mesh", curved).bytes, mentions("EdgesP2\n1\n1 2 3 0\n"));
}

TEST_CASE("VTK: polydata is numbered by section, and has strings, bits and colours in binary too") {
  const std::string lines = "LINES 1 4\n3 0 1 3\n", text = sample("strips.vtk");
  const MeshData mesh = parse("a.vtk", replaced(replaced(text, lines, ""), "FIELD FieldData 1\nmade",
                                                lines + "FIELD FieldData 1\nmade"));
  CHECK(mesh.cells.type(0) == CellType::polyline);
  CHECK(mesh.tables.at(0).name == "made by");
  CHECK(mesh.vertex_attributes.at(0).component_names == std::vector<std::string>{"east", "", "up"});
  const MeshData binary = parse("a.vtk", written("a.vtk", mesh, Encoding::binary).bytes);
  CHECK(binary.vertex_attributes.at(1).numbers<std::uint8_t>(1)[1] == 255);
  CHECK(written("a.vtk", binary).bytes == replaced(text, "4 float\n0 0 0", "4 double\n0 0 0"));
}

TEST_CASE("VTK: a polyhedron's points are those of its faces, and it needs no cell data") {
  const MeshData mesh = parse(
      "a.vtk",
      "# vtk DataFile Version 4.2\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 int 0 0 0 1 0 0 0 1 0 0 0 1\n"
      "CELLS 1 18\n17 4 3 0 2 1 3 0 1 3 3 1 2 3 3 2 0 3\nCELL_TYPES 1\n42\n");
  CHECK(corners(mesh, 0) == Corners{0, 1, 2, 3});
  CHECK(find(mesh.cell_attributes, Role::faces)->length(0) == 17);
}

TEST_CASE("VTU: each piece numbers its own points, and base64 may be broken or padded anywhere") {
  const MeshData mesh = parse("a.vtu", sample("pieces.vtu"));
  CHECK(corners(mesh, 1) == Corners{8, 4, 5, 6, 7});
  CHECK(mesh.tables.at(0).name == "a < b");
  // A header of 12, and then the floats 1, 2 and 3.
  for (const std::string data :
       {"DAAAAAAAgD8AAABAAABAQA==", "DAAAAA==AACAPwAAAEAAAEBA", "\n DAAAAAAA\r\n gD8AAABAAABAQA\n"}) {
    const std::string file =
        R"(<VTKFile><UnstructuredGrid><Piece NumberOfPoints="1" NumberOfCells="0"><Points><DataArray Name='>' type="Float32" NumberOfComponents="3" format="binary">)" +
        data + "</DataArray></Points></Piece></UnstructuredGrid></VTKFile>";
    CHECK(parse("a.vtu", file).coordinates == HostVector<double>{1, 2, 3});
  }
}
