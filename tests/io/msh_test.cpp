// Version 4.2 of MSH, and habits of the programs that write MSH files.

#include <weft/mesh/renumber_data.hpp>

#include "io/samples.hpp"

using namespace weft;

namespace {

template <class T>
std::vector<T> row(const Attribute* attribute, std::size_t item) {
  REQUIRE(attribute != nullptr);
  const std::span<const T> numbers = attribute->numbers<T>(item);
  return {numbers.begin(), numbers.end()};
}

const Attribute* column(const MeshData& mesh, const std::string& table, const std::string& name) {
  const auto found = std::ranges::find(mesh.tables, table, &Table::name);
  return found == mesh.tables.end() ? nullptr : find(found->columns, name);
}

}  // namespace

TEST_CASE("MSH 4.2: polytopes, embedded entities, ghosts, edges, faces, overlaps and fields") {
  const MeshData mesh = parse("a.msh", sample("polytopes.msh"));
  CHECK(mesh.cells.type(1) == CellType::polygon);
  CHECK(mesh.cells.type(2) == CellType::polyhedron);
  CHECK(mesh.cells.corners == HostVector<Index>{1, 2, 5, 1, 2, 6, 3, 4, 1, 4, 3, 2, 5});
  CHECK(row<Index>(find(mesh.cell_attributes, Role::faces), 2) ==
        std::vector<Index>{5, 4, 0, 1, 2, 3, 3, 0, 3, 4, 3, 3, 2, 4, 3, 2, 1, 4, 3, 1, 0, 4});
  CHECK(row<Index>(find(mesh.cell_attributes, "gmsh:simplices"), 2) ==
        std::vector<Index>{1, 2, 3, 5, 1, 3, 4, 5});
  CHECK(mesh.groups == std::vector{Group{GroupKind::physical, "roof", {{2, 1}}, 3, 4}});
  CHECK(row<int>(find(mesh.cell_attributes, Role::ghosts), 2) == std::vector{1, 2, 3});
  CHECK(row<int>(column(mesh, "gmsh:embedded", "gmsh:embedded"), 0) == std::vector{3, 1, 0, 9});
  CHECK(row<Index>(column(mesh, "gmsh:edges", "vertices"), 1) == std::vector<Index>{6, 3});
  CHECK(row<Index>(column(mesh, "gmsh:Overlaps3D", "cells"), 0) == std::vector<Index>{2});
  CHECK(find(mesh.vertex_attributes, "heat")->get(5, 0) == 99);
  CHECK(find(mesh.corner_attributes, "flux")->get(7, 0) == 8);

  for (const Encoding encoding : {Encoding::binary, Encoding::binary_big_endian})
    CHECK(written("a.msh", parse("a.msh", written("a.msh", mesh, encoding).bytes)).bytes ==
          sample("polytopes.msh"));
}

TEST_CASE("MSH 4.2: what names nodes or elements follows them in a renumbering") {
  MeshData mesh = parse("a.msh", sample("polytopes.msh"));
  CHECK(
      detail::renumber_data(Cpu(), mesh, std::vector<Index>{6, 5, 4, 3, 2, 1, 0}, std::vector<Index>{0, 2, 1})
          .empty());
  const Written moved = written("a.msh", mesh);
  CHECK(moved.losses.empty());
  // Node 11 is now 16, 12 is 15 and so on, and the elements 5 and 7 have changed places.
  CHECK_THAT(moved.bytes, mentions("\n5 5 4 16 13 14 15 3 ") && mentions(" 2 16 15 14 12 16 14 13 12\n") &&
                              mentions("\n8 11 14\n") && mentions("\n2 16 15 11 14 13\n") &&
                              mentions("\n1 3 1 5\n") && mentions("\n4 1 2 1\n5\n"));
}

TEST_CASE("older versions of MSH name what only 4.2 holds") {
  const MeshData mesh = parse("a.msh", sample("polytopes.msh"));
  CHECK_THROWS_WITH(written("a.msh", mesh, Encoding::ascii, "4.1"),
                    mentions("polyhedron") && mentions("version 4.2"));

  MeshData plain = parse("a.msh", sample("plate.msh"));
  for (const Table& table : mesh.tables)
    if (table.name == "gmsh:embedded") plain.tables.push_back(table);
  plain.tables.push_back(mesh.tables.at(1));
  plain.coordinates.resize(mesh.coordinates.size(), 0);
  plain.vertex_attributes.clear();
  const Written old = written("a.msh", plain);
  CHECK_THAT(old.losses, mentions("gmsh:embedded") && mentions("faces with more than 4 nodes"));
  CHECK_THAT(old.bytes, mentions("$Faces\n1 0\n1 2 3 6\n$EndFaces"));
}

TEST_CASE("MSH 4.1 goes through 4.2 unchanged, and a new file is 4.1") {
  const MeshData mesh = parse("a.msh", sample("plate.msh"));
  for (const Encoding encoding : {Encoding::ascii, Encoding::binary}) {
    const Written newer = written("a.msh", mesh, encoding, "4.2");
    CHECK(newer.losses.empty());
    CHECK(written("a.msh", parse("a.msh", newer.bytes), Encoding::ascii, "4.1").bytes == sample("plate.msh"));
  }
  CHECK(written("a.msh", parse("a.stl", sample("two_solids.stl"))).bytes.starts_with("$MeshFormat\n4.1 "));
}

TEST_CASE("MSH 4: an entity keeps the tag 0") {
  const std::string entities = GENERATE("", "$Entities\n0 1 0 0\n0 0 0 0 1 0 0 1 3 0\n$EndEntities\n");
  const std::string text = "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n" + entities +
                           "$Nodes\n1 2 1 2\n1 0 0 2\n1\n2\n0 0 0\n1 0 0\n$EndNodes\n"
                           "$Elements\n1 1 1 1\n1 0 1 1\n1 1 2\n$EndElements\n";
  const Written copy = written("a.msh", parse("a.msh", text));
  CHECK(copy.bytes == text);
  CHECK(copy.losses.empty());
}

TEST_CASE("MSH: a mesh that comes again before each field counts once") {
  const std::string text = sample(GENERATE("plate.msh", "polytopes.msh"));
  const std::string mesh = text.substr(0, std::min(text.find("$Comments"), text.find("$NodeData")));
  const std::string field = "$ElementNodeData\n1";
  CHECK(written("a.msh", parse("a.msh", replaced(text, field, mesh + field))).bytes == text);
}

TEST_CASE("MSH: each field keeps the interpolation scheme that was defined before it") {
  const auto scheme = [](const std::string& name, const std::string& value) {
    return "$InterpolationScheme\n\"" + name + "\"\n1\n3\n2\n1 1\n" + value +
           "\n1 3\n0 0 0\n$EndInterpolationScheme\n";
  };
  const std::string text = replaced(sample("plate.msh"), "$ElementData",
                                    scheme("scheme", "1") + scheme("scheme", "2") + "$ElementData");
  CHECK_THAT(
      written("a.msh", parse("a.msh", text)).bytes,
      mentions(scheme("scheme", "1") + scheme("scheme_2", "2")) && mentions("\"strain\"\n\"scheme_2\"\n"));
}
