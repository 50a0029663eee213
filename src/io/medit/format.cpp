#include "io/medit/format.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <sstream>

#include "io/formats.hpp"
#include "io/msh/format.hpp"
#include "io/scanner.hpp"
#include "mesh/lattice.hpp"

namespace weft::io {
namespace {

using enum CellType;

/// Later keywords for the same type are older spellings.
constexpr auto cell_sections = std::to_array<MeditCells>({{"Edges", line, 2},
                                                          {"Triangles", triangle, 3},
                                                          {"Quadrilaterals", quad, 4},
                                                          {"Tetrahedra", tetrahedron, 4},
                                                          {"Prisms", wedge, 6},
                                                          {"Pyramids", pyramid, 5},
                                                          {"Hexahedra", hexahedron, 8},
                                                          {"EdgesP2", line3, 3},
                                                          {"TrianglesP2", triangle6, 6},
                                                          {"QuadrilateralsQ2", quad9, 9},
                                                          {"TetrahedraP2", tetrahedron10, 10},
                                                          {"PrismsP2", wedge18, 18},
                                                          {"PyramidsP2", pyramid14, 14},
                                                          {"HexahedraQ2", hexahedron27, 27},
                                                          {"EdgesP3", lagrange_line, 4},
                                                          {"TrianglesP3", lagrange_triangle, 10},
                                                          {"QuadrilateralsQ3", lagrange_quad, 16},
                                                          {"TetrahedraP3", lagrange_tetrahedron, 20},
                                                          {"PrismsP3", lagrange_wedge, 40},
                                                          {"PyramidsP3", lagrange_pyramid, 30},
                                                          {"HexahedraQ3", lagrange_hexahedron, 64},
                                                          {"EdgesP4", lagrange_line, 5},
                                                          {"TrianglesP4", lagrange_triangle, 15},
                                                          {"QuadrilateralsQ4", lagrange_quad, 25},
                                                          {"TetrahedraP4", lagrange_tetrahedron, 35},
                                                          {"PrismsP4", lagrange_wedge, 75},
                                                          {"PyramidsP4", lagrange_pyramid, 55},
                                                          {"HexahedraQ4", lagrange_hexahedron, 125},
                                                          {"Quadrangles", quad, 4},
                                                          {"Tetraedra", tetrahedron, 4},
                                                          {"Pentahedra", wedge, 6},
                                                          {"Hexaedra", hexahedron, 8}});

constexpr auto tables = std::to_array<MeditTable>({{"Corners", "v"},
                                                   {"Ridges", "e"},
                                                   {"RequiredVertices", "v"},
                                                   {"RequiredEdges", "e"},
                                                   {"RequiredTriangles", "t"},
                                                   {"RequiredQuadrilaterals", "q"},
                                                   {"RequiredTetrahedra", "T"},
                                                   {"ParallelVertices", "v"},
                                                   {"ParallelTriangles", "t"},
                                                   {"Normals", "d"},
                                                   {"NormalAtVertices", "vi"},
                                                   {"NormalAtTriangleVertices", "tii"},
                                                   {"Tangents", "d"},
                                                   {"TangentAtVertices", "vi"},
                                                   {"TangentAtEdgeVertices", "eii"},
                                                   {"PeriodicVertices", "vv"},
                                                   {"PeriodicEdges", "ee"},
                                                   {"PeriodicTriangles", "tt"},
                                                   {"PeriodicQuadrilaterals", "qq"},
                                                   {"VerticesOnGeometricVertices", "vi"},
                                                   {"VerticesOnGeometricEdges", "virr"},
                                                   {"EdgesOnGeometricEdges", "ei"}});

template <class Entries, class Test>
const auto* find_entry(const Entries& entries, const Test& test) {
  const auto* found = std::ranges::find_if(entries, test);
  return found == entries.end() ? nullptr : found;
}

/// The section lists each node's place on the lattice. Triangles and tetrahedra have a redundant first
/// number.
detail::LatticePoints listed_points(const Note& ordering, const MeditCells& kind) {
  std::istringstream text(ordering.text.substr(ordering.text.find_first_of(" \t\n") + 1));
  const std::vector<int> numbers(std::istream_iterator<int>(text), {});
  const CellType shape = linear_type(kind.type);
  const std::size_t skipped = shape == triangle || shape == tetrahedron || shape == wedge ? 1 : 0;
  const std::size_t axes = dimension_of(shape);
  if (numbers.size() != 1 + kind.nodes * (skipped + axes)) return {};
  detail::LatticePoints points(kind.nodes);
  for (std::size_t node = 0; node < kind.nodes; ++node)
    std::copy_n(&numbers[1 + node * (skipped + axes) + skipped], axes, points[node].values);
  return points;
}

}  // namespace

const MeditCells* find_medit_cells(std::string_view keyword) {
  return find_entry(cell_sections,
                    [&](const MeditCells& entry) { return same_word(entry.keyword, keyword); });
}

const MeditCells* find_medit_cells(CellType type, std::size_t nodes) {
  const MshType* usual =
      find_msh_type(type, nodes);  // it knows that a Lagrange triangle of 6 nodes is a triangle6
  return find_entry(cell_sections, [&](const MeditCells& entry) {
    return usual != nullptr && entry.type == usual->type && entry.nodes == nodes;
  });
}

bool medit_holds(CellType type, std::size_t corners) { return find_medit_cells(type, corners) != nullptr; }

std::vector<Index> medit_node_places(const MeditCells& kind, const MeshData& mesh) {
  std::vector<Index> in_order(kind.nodes);
  std::ranges::iota(in_order, 0U);
  for (const Note& note : mesh.notes) {
    if (note.kind != Note::Kind::medit_section ||
        !note.text.starts_with(std::string(kind.keyword) + "Ordering"))
      continue;
    const std::vector<Index> places =
        detail::positions_of(listed_points(note, kind), detail::lattice_of(kind.type, kind.nodes).points);
    if (std::ranges::is_permutation(places, in_order)) return places;
  }
  // Otherwise, as Gmsh reads and writes these files.
  return kind.type == tetrahedron10 ? in_order : find_msh_type(kind.type, kind.nodes)->places();
}

const MeditTable* find_medit_table(std::string_view keyword) {
  return find_entry(tables, [&](const MeditTable& entry) { return same_word(entry.keyword, keyword); });
}

CellType medit_column_type(char letter) {
  return letter == 'e'   ? line
         : letter == 't' ? triangle
         : letter == 'q' ? quad
         : letter == 'T' ? tetrahedron
                         : empty;
}

}  // namespace weft::io
