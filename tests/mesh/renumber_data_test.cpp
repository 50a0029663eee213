#include <algorithm>
#include <numeric>
#include <random>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/renumber_data.hpp>

#include "io/samples.hpp"

using namespace weft;
using detail::renumber_data;

namespace {

using Order = std::vector<Index>;

Order reversed(std::size_t count) {
  Order order(count);
  std::iota(order.rbegin(), order.rend(), 0);
  return order;
}

Order shuffled(std::size_t count, Random& random) {
  Order order = reversed(count);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random() % i]);
  return order;
}

Order inverse(const Order& order) {
  Order result(order.size());
  for (Index i = 0; i < order.size(); ++i) result[order[i]] = i;
  return result;
}

/// The file after its vertices and cells are both reversed, and what was reported.
Written after_reversing(const std::string& name, const std::string& bytes) {
  MeshData mesh = parse(name, bytes);
  std::string report;
  for (const std::string& text :
       renumber_data(Cpu(), mesh, reversed(mesh.vertex_count()), reversed(mesh.cells.size())))
    report += text + '\n';
  return {written(name, mesh).bytes, report};
}

}  // namespace

TEST_CASE("each cell keeps its geometry, values and groups, and the inverse gives the mesh back") {
  const std::size_t size = GENERATE(1, 3, 40, 6000);
  Random random(size);
  MeshData before = random_cells(random, size, [](CellType) { return true; });
  add_random_fields(random, before);
  add_random_groups(random, before, 3);
  before.corner_attributes.emplace_back("c", random_numbers<float>(random, before.cells.corners.size()));
  before.periodic_links.push_back({0, 1, 2, {}, {0, 7, 3, 2}});
  const Order vertices = shuffled(before.vertex_count(), random),
              cells = shuffled(before.cells.size(), random);
  MeshData after = before;
  CHECK(renumber_data(Cpu(3), after, vertices, cells).empty());
  validate(Cpu(), after);

  bool same = true;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    same = same && after.cells.type(cell) == before.cells.type(cells[cell]) &&
           after.cell_attributes.back().get(cell, 0) == before.cell_attributes.back().get(cells[cell], 0);
    for (std::size_t k = 0; k < after.cells[cell].size(); ++k)
      same =
          same &&
          after.points().load(after.cells[cell][k]) == before.points().load(before.cells[cells[cell]][k]) &&
          after.corner_attributes[0].get(after.cells.extents.start(cell) + k, 0) ==
              before.corner_attributes[0].get(before.cells.extents.start(cells[cell]) + k, 0);
  }
  CHECK(same);
  for (std::size_t g = 0; g < after.groups.size(); ++g) {
    std::set<std::size_t> sources;
    for (const std::size_t cell : cells_of(after.groups[g])) sources.insert(cells[cell]);
    CHECK(sources == cells_of(before.groups[g]));
  }
  CHECK(vertices[detail::periodic_pairs(after)[1]] == 7);
  renumber_data(Cpu(1), after, inverse(vertices), inverse(cells));
  CHECK((after == before));
}

TEST_CASE("MSH tags are handed out in rising order, and fields and periodic links follow their nodes") {
  const Written result = after_reversing(
      "a.msh",
      "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n3\n40 0 0 0\n7 1 0 0\n90 2 0 0\n$EndNodes\n"
      "$Elements\n2\n5 1 2 0 1 40 7\n8 1 2 0 1 7 90\n$EndElements\n$Periodic\n1\n0 2 1\n1\n90 "
      "40\n$EndPeriodic\n"
      "$NodeData\n1\n\"t\"\n1\n0.5\n3\n0\n1\n1\n90 2.5\n$EndNodeData\n$Springs\n40 90\n$EndSprings\n");
  CHECK(result.bytes ==
        "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n3\n7 2 0 0\n40 1 0 0\n90 0 0 0\n$EndNodes\n"
        "$Elements\n2\n5 1 2 0 1 40 7\n8 1 2 0 1 90 40\n$EndElements\n$Periodic\n1\n0 2 1\n1\n7 "
        "90\n$EndPeriodic\n"
        "$Comments\nSprings\n40 90\n$EndComments\n$NodeData\n1\n\"t\"\n1\n0.5\n3\n0\n1\n1\n7 "
        "2.5\n$EndNodeData\n");
  CHECK_THAT(result.losses, mentions("'Springs'"));
}

TEST_CASE("OBJ normals, creases, curves and painted colours follow their vertices") {
  const Written result = after_reversing(
      "a.obj",
      "v 0 0 0\nv 1 0 0\nv 2 0 0\n#MRGB ff000001ff000002\n#MRGB ff000003\nvn 1 0 0\nvn 2 0 0\nvn 3 0 0\n"
      "f 1//1 2//2 3//3\nt crease 2/1/0 0 1 4.5\ncurv 0 1 1 2\ndeg 3\nspring 1 2\n");
  CHECK(result.bytes ==
        "v 2 0 0\nv 1 0 0\nv 0 0 0\n#MRGB ff000003ff000002\n#MRGB ff000001\nvn 3 0 0\nvn 2 0 0\nvn 1 0 0\n"
        "f 3//3 2//2 1//1\nt crease 2/1/0 2 1 4.5\ncurv 0 1 3 2\ndeg 3\n#spring 1 2\n");
  CHECK(result.losses == "'spring' may hold old vertex or cell numbers, so it became a comment\n");
}

TEST_CASE("MEDIT corners and ridges, and PLY range grids, are renumbered") {
  const Written medit = after_reversing("a.mesh",
                                        "MeshVersionFormatted 2 Dimension 2 Vertices 3 0 0 0 1 0 0 2 0 0 "
                                        "Ridges 1 1 Edges 2 1 2 0 2 3 0 Corners 1 1");
  CHECK_THAT(medit.bytes, mentions("Edges\n2\n2 1 0\n3 2 0\n\nRidges\n1\n2\n\nCorners\n1\n3\n"));
  const Written ply = after_reversing(
      "a.ply",
      "ply\nformat ascii 1.0\nelement vertex 2\nproperty int x\nproperty int y\nproperty int parent\n"
      "element range_grid 2\nproperty list uchar int vertex_indices\nend_header\n0 0 5\n1 1 6\n1 0\n0\n");
  CHECK_THAT(ply.bytes, mentions("end_header\n1 1 0 6\n0 0 0 5\n1 1\n0\n"));
  CHECK_THAT(ply.losses, mentions("'parent'"));
}

TEST_CASE("the faces of a PLY edge are renumbered if the faces come first, and else reported") {
  const std::string start = "ply\nformat ascii 1.0\nelement vertex 1\nproperty int x\nproperty int y\n",
                    faces = "element face 2\nproperty list uchar int vertex_indices\n",
                    edge = "element edge 1\nproperty int vertex1\nproperty int vertex2\nproperty int face1\n",
                    lists = "3 0 0 0\n4 0 0 0 0\n";
  MeshData mesh = parse("a.ply", start + faces + edge + "end_header\n0 0\n" + lists + "0 0 0\n");
  CHECK(renumber_data(Cpu(), mesh, Order{0}, Order{1, 0, 2}).empty());
  CHECK(mesh.cell_attributes.at(0).get(2, 0) == 1);
  CHECK_THAT(after_reversing("a.ply", start + edge + faces + "end_header\n0 0\n0 0 0\n" + lists).losses,
             mentions("'face1'"));
}

TEST_CASE("cell classes keep apart what a file keeps apart") {
  using Classes = HostVector<Index>;
  const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\n";
  CHECK(detail::cell_classes(box(2, 2, 2)).empty());
  CHECK(detail::cell_classes(parse("a.obj", points + "usemtl a\nf 1 2 3\nf 1 2 4 3\n")).empty());
  CHECK(detail::cell_classes(
            parse("a.obj", points + "usemtl b\nf 1 2 3\nusemtl a\nf 1 2 3\nl 1 2\nusemtl b\nf 1 2 4 3\n")) ==
        Classes{0, 1, 2, 0});
  CHECK(detail::cell_classes(
            parse("a.msh",
                  "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n1\n1 0 0 0\n$EndNodes\n$Elements\n4\n"
                  "1 2 2 1 1 1 1 1\n2 3 2 1 1 1 1 1 1\n3 2 2 1 2 1 1 1\n4 2 2 1 1 1 1 1\n$EndElements\n")) ==
        Classes{0, 1, 2, 0});
}
