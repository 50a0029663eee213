#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <weft/core/error.hpp>
#include <weft/mesh/generate.hpp>

namespace weft {
namespace {

void add_vertex(MeshData& mesh, const Vec3<double>& point) {
  for (const double x : point.values) mesh.coordinates.push_back(x);
}

Vec3<double> on_sphere(const Vec3<double>& v) {
  const double length = std::sqrt(dot(v, v));
  return {v[0] / length, v[1] / length, v[2] / length};
}

/// Splits each triangle into four.
void subdivide(MeshData& sphere) {
  // An edge is listed at its lower vertex, and no vertex of an icosphere has more than six.
  struct Edges {
    Index count = 0;
    Index far_end[6];
    Index midpoint[6];
  };
  HostVector<Edges> edges_at(sphere.vertex_count());
  const auto midpoint = [&](Index a, Index b) {
    Edges& edges = edges_at[std::min(a, b)];
    for (Index e = 0; e < edges.count; ++e)
      if (edges.far_end[e] == std::max(a, b)) return edges.midpoint[e];
    const auto fresh = static_cast<Index>(sphere.vertex_count());
    add_vertex(sphere, on_sphere(sphere.points().load(a) + sphere.points().load(b)));
    edges.far_end[edges.count] = std::max(a, b);
    edges.midpoint[edges.count++] = fresh;
    return fresh;
  };

  HostVector<Index> corners;
  corners.reserve(4 * sphere.cells.corners.size());
  sphere.coordinates.reserve(4 * sphere.coordinates.size());
  for (std::size_t cell = 0; cell < sphere.cells.size(); ++cell) {
    const Index a = sphere.cells[cell][0], b = sphere.cells[cell][1], c = sphere.cells[cell][2];
    const Index ab = midpoint(a, b), bc = midpoint(b, c), ca = midpoint(c, a);
    corners.insert(corners.end(), {a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca});
  }
  sphere.cells = Cells(CellType::triangle, std::move(corners));
}

/// `columns` × `rows` squares over the vertices `position(column, row)`. If `closed`, opposite sides join.
template <class Position>
MeshData lattice(std::size_t columns, std::size_t rows, bool closed, CellType type, Position position) {
  if (type != CellType::triangle && type != CellType::quad)
    throw ArgumentError("a torus or grid is made of triangles or quads");
  const std::size_t least = closed ? 3 : 1, corners_each = type == CellType::quad ? 4 : 6;
  if (std::min(columns, rows) < least)
    throw ArgumentError("this shape needs at least " + std::to_string(least) + " steps in each direction");
  detail::require_at_most("steps", std::max(columns, rows), max_count);
  detail::require_at_most("squares", columns * rows, max_count / corners_each);

  const std::size_t width = closed ? columns : columns + 1, height = closed ? rows : rows + 1;
  MeshData mesh;
  mesh.coordinates.reserve(3 * width * height);
  for (std::size_t row = 0; row < height; ++row)
    for (std::size_t column = 0; column < width; ++column)
      add_vertex(mesh, position(static_cast<double>(column) / columns, static_cast<double>(row) / rows));

  const auto vertex = [&](std::size_t column, std::size_t row) {
    return static_cast<Index>(row % height * width + column % width);
  };
  HostVector<Index> corners;
  corners.reserve(columns * rows * corners_each);
  for (std::size_t row = 0; row < rows; ++row)
    for (std::size_t column = 0; column < columns; ++column) {
      const Index a = vertex(column, row), b = vertex(column + 1, row);
      const Index c = vertex(column + 1, row + 1), d = vertex(column, row + 1);
      if (type == CellType::quad)
        corners.insert(corners.end(), {a, b, c, d});
      else
        corners.insert(corners.end(), {a, b, c, a, c, d});
    }
  mesh.cells = Cells(type, std::move(corners));
  return mesh;
}

}  // namespace

MeshData icosphere(int levels) {
  constexpr int most_levels = 13;  // one more passes the limit on corners
  if (levels < 0 || levels > most_levels)
    throw ArgumentError("an icosphere has 0 to 13 levels, not " + std::to_string(levels));
  MeshData sphere;
  // The corners of three golden rectangles, each turned one axis further than the last.
  for (int axis = 0; axis < 3; ++axis)
    for (const double long_side : {std::numbers::phi, -std::numbers::phi})
      for (const double short_side : {-1.0, 1.0}) {
        Vec3<double> corner{};
        corner[axis] = short_side;
        corner[(axis + 1) % 3] = long_side;
        add_vertex(sphere, on_sphere(corner));
      }
  sphere.cells = Cells(CellType::triangle, {0, 11, 5, 0, 5,  1,  0,  1,  7,  0,  7, 10, 0, 10, 11,  //
                                            1, 5,  9, 5, 11, 4,  11, 10, 2,  10, 7, 6,  7, 1,  8,   //
                                            3, 9,  4, 3, 4,  2,  3,  2,  6,  3,  6, 8,  3, 8,  9,   //
                                            4, 9,  5, 2, 4,  11, 6,  2,  10, 8,  6, 7,  9, 8,  1});
  for (int level = 0; level < levels; ++level) subdivide(sphere);
  return sphere;
}

MeshData torus(std::size_t segments, std::size_t sides, CellType type) {
  return lattice(segments, sides, true, type, [](double along, double across) {
    constexpr double turn = 2 * std::numbers::pi, tube_radius = 0.4;
    const double from_axis = 1 + tube_radius * std::cos(turn * across);
    return Vec3<double>{from_axis * std::cos(turn * along), from_axis * std::sin(turn * along),
                        tube_radius * std::sin(turn * across)};
  });
}

MeshData grid(std::size_t columns, std::size_t rows, CellType type) {
  return lattice(columns, rows, false, type, [](double x, double y) { return Vec3<double>{x, y, 0}; });
}

MeshData box(std::size_t columns, std::size_t rows, std::size_t layers, CellType type) {
  if (type != CellType::tetrahedron && type != CellType::hexahedron)
    throw ArgumentError("a box is made of tetrahedra or hexahedra");
  if (std::min({columns, rows, layers}) == 0) throw ArgumentError("a box needs a step in each direction");
  // Corners of a cube, with a bit for each axis. The tetrahedra are the six paths from 0 to 7.
  const std::vector<Index> pattern =
      type == CellType::hexahedron
          ? std::vector<Index>{0, 1, 3, 2, 4, 5, 7, 6}
          : std::vector<Index>{0, 1, 3, 7, 0, 3, 2, 7, 0, 2, 6, 7, 0, 6, 4, 7, 0, 4, 5, 7, 0, 5, 1, 7};
  detail::require_at_most("steps", std::max({columns, rows, layers}), max_count);
  detail::require_at_most("cubes", columns * rows, max_count / pattern.size());
  detail::require_at_most("cubes", columns * rows * layers, max_count / pattern.size());

  MeshData mesh;
  HostVector<Index> corners;
  mesh.coordinates.reserve(3 * (columns + 1) * (rows + 1) * (layers + 1));
  corners.reserve(columns * rows * layers * pattern.size());
  const auto fraction = [](std::size_t step, std::size_t steps) { return static_cast<double>(step) / steps; };
  for (std::size_t z = 0; z <= layers; ++z)
    for (std::size_t y = 0; y <= rows; ++y)
      for (std::size_t x = 0; x <= columns; ++x) {
        add_vertex(mesh, {fraction(x, columns), fraction(y, rows), fraction(z, layers)});
        if (x == columns || y == rows || z == layers) continue;
        for (const Index bits : pattern)
          corners.push_back(((z + bits / 4) * (rows + 1) + y + bits / 2 % 2) * (columns + 1) + x + bits % 2);
      }
  mesh.cells = Cells(type, std::move(corners));
  return mesh;
}

}  // namespace weft
