#pragma once

#include <cstddef>
#include <string_view>

namespace weft {

/// A number after a name counts the nodes. Nodes are in VTK's order, whatever the file had: the corners, then
/// those on edges, on faces and inside. Seen from the other corners, the first face of a volume winds
/// anticlockwise.
enum class CellType {
  point,
  point_set,
  line,
  polyline,
  triangle,
  quad,
  polygon,
  triangle_strip,
  tetrahedron,
  hexahedron,
  wedge,
  pyramid,
  polyhedron,  ///< Its corners are its vertices, once each. The attribute with `Role::faces` has the rest.

  pixel,  ///< A quad whose corners go row by row. A voxel is such a hexahedron.
  voxel,
  pentagonal_prism,
  hexagonal_prism,
  convex_point_set,

  line3,
  line4,
  triangle6,
  triangle7,
  quad6,
  quad8,
  quad9,
  quadratic_polygon,
  tetrahedron10,
  hexahedron20,
  hexahedron24,
  hexahedron27,
  wedge12,
  wedge15,
  wedge18,
  pyramid13,
  pyramid14,
  pyramid19,

  // Of any order. Serendipity cells have nodes on their edges only.
  lagrange_line,
  lagrange_triangle,
  lagrange_quad,
  lagrange_tetrahedron,
  lagrange_hexahedron,
  lagrange_wedge,
  lagrange_pyramid,
  bezier_line,
  bezier_triangle,
  bezier_quad,
  bezier_tetrahedron,
  bezier_hexahedron,
  bezier_wedge,
  bezier_pyramid,
  serendipity_triangle,
  serendipity_quad,
  serendipity_tetrahedron,
  serendipity_hexahedron,
  serendipity_wedge,
  serendipity_pyramid,

  empty,  ///< VTK's placeholder, which has no corners.
};

inline constexpr std::size_t cell_type_count = static_cast<std::size_t>(CellType::empty) + 1;

std::string_view name_of(CellType type);

/// The corners (all nodes count as corners) that each cell of this type has, or 0 if that varies.
std::size_t corners_of(CellType type);

/// 0 for points, 1 for lines, 2 for surfaces and 3 for volumes.
int dimension_of(CellType type);

/// The type that the first corners of a higher-order cell make. Other types are their own.
CellType linear_type(CellType type);

/// Whether one cell of this type is one face, with its corners in order round it.
constexpr bool is_face(CellType type) {
  return type == CellType::triangle || type == CellType::quad || type == CellType::polygon;
}

constexpr bool is_line(CellType type) { return type == CellType::line || type == CellType::polyline; }
constexpr bool is_point(CellType type) { return type == CellType::point || type == CellType::point_set; }

/// The special case of `general` with this many corners: a polygon with three is a triangle.
constexpr CellType specific_type(CellType general, std::size_t corners) {
  if (general == CellType::polygon && corners == 3) return CellType::triangle;
  if (general == CellType::polygon && corners == 4) return CellType::quad;
  if (general == CellType::polyline && corners == 2) return CellType::line;
  if (general == CellType::point_set && corners == 1) return CellType::point;
  return general;
}

}  // namespace weft
