#pragma once

// A cell of order p has its nodes at whole coordinates from 0 to p. Matching those coordinates translates
// between node orders, and finds the nodes of a face, for every order alike.

#include <array>
#include <vector>
#include <weft/core/config.hpp>
#include <weft/core/vec.hpp>
#include <weft/mesh/cell_type.hpp>

namespace weft::detail {

using LatticePoint = Vec3<int>;
using LatticePoints = std::vector<LatticePoint>;

enum class NodeOrder { vtk, gmsh };

/// All nodes of a line, triangle, quad, tetrahedron, hexahedron, wedge or pyramid of this order. Those at
/// corners come first, then those on edges.
LatticePoints lattice_points(CellType shape, int order, NodeOrder numbering = NodeOrder::vtk);

std::size_t complete_node_count(CellType shape, int order);
std::size_t serendipity_node_count(CellType shape, int order);

struct Lattice {
  int order = 1;
  LatticePoints points;  ///< Of the cell's first nodes: the others, if any, lie on no lattice.
};

/// `type` must have one of the seven shapes as its `linear_type`.
Lattice lattice_of(CellType type, std::size_t nodes);

/// The position in `among` of each of `wanted`, or nothing if one is missing.
std::vector<Index> positions_of(const LatticePoints& wanted, const LatticePoints& among);

/// For each node in Gmsh's order, its place in a cell of this type.
std::vector<Index> gmsh_node_places(CellType type, std::size_t nodes);

/// Points of a triangle's or quad's lattice, moved to the face that starts at `a`, has `b` next and `last`
/// last.
LatticePoints on_face(LatticePoints points, int order, const LatticePoint& a, const LatticePoint& b,
                      const LatticePoint& last);

}  // namespace weft::detail
