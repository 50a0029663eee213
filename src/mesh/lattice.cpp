#include "mesh/lattice.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace weft::detail {
namespace {

using enum CellType;
using Corners = std::vector<int>;

/// The order in which a numbering visits edges and faces, and the direction that it takes on each.
struct Walk {
  std::vector<std::array<int, 2>> edges;
  std::vector<Corners> faces{};
};

LatticePoints unit_corners(CellType shape) {
  switch (shape) {
    case line:
      return {{0, 0, 0}, {1, 0, 0}};
    case triangle:
      return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    case quad:
      return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    case tetrahedron:
      return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    case wedge:
      return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
    case pyramid:
      return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}};
    default:
      return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
  }
}

// clang-format off
Walk vtk_walk(CellType shape) {
  switch (shape) {
    case line: return {{{0, 1}}};
    case triangle: return {{{0, 1}, {1, 2}, {2, 0}}, {{0, 1, 2}}};
    case quad: return {{{0, 1}, {1, 2}, {3, 2}, {0, 3}}, {{0, 1, 2, 3}}};
    case tetrahedron:
      return {{{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}}, {{0, 1, 3}, {2, 3, 1}, {0, 3, 2}, {0, 2, 1}}};
    case wedge:
      return {{{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}, {0, 3}, {1, 4}, {2, 5}},
              {{0, 1, 2}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}};
    case pyramid:
      return {{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {1, 4}, {2, 4}, {3, 4}},
              {{0, 1, 2, 3}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
    default:
      return {{{0, 1}, {1, 2}, {3, 2}, {0, 3}, {4, 5}, {5, 6}, {7, 6}, {4, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}},
              {{0, 3, 7, 4}, {1, 2, 6, 5}, {0, 1, 5, 4}, {3, 2, 6, 7}, {0, 1, 2, 3}, {4, 5, 6, 7}}};
  }
}

Walk gmsh_walk(CellType shape) {
  switch (shape) {
    case line: case triangle: return vtk_walk(shape);
    case quad: return {{{0, 1}, {1, 2}, {2, 3}, {3, 0}}, {{0, 1, 2, 3}}};
    case tetrahedron:
      return {{{0, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 2}, {3, 1}}, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {3, 1, 2}}};
    case wedge:
      return {{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 4}, {2, 5}, {3, 4}, {3, 5}, {4, 5}},
              {{0, 2, 1}, {3, 4, 5}, {0, 1, 4, 3}, {0, 3, 5, 2}, {1, 2, 5, 4}}};
    case pyramid:
      return {{{0, 1}, {0, 3}, {0, 4}, {1, 2}, {1, 4}, {2, 3}, {2, 4}, {3, 4}},
              {{0, 1, 4}, {3, 0, 4}, {1, 2, 4}, {2, 3, 4}, {0, 3, 2, 1}}};
    default:
      return {{{0, 1}, {0, 3}, {0, 4}, {1, 2}, {1, 5}, {2, 3}, {2, 6}, {3, 7}, {4, 5}, {4, 7}, {5, 6}, {6, 7}},
              {{0, 3, 2, 1}, {0, 1, 5, 4}, {0, 4, 7, 3}, {1, 2, 6, 5}, {2, 3, 7, 6}, {4, 5, 6, 7}}};
  }
}
// clang-format on

LatticePoints shifted(LatticePoints points, const LatticePoint& offset) {
  for (LatticePoint& point : points) point = point + offset;
  return points;
}

/// The nodes inside a face. Each numbering either goes row by row, or treats them as a smaller face.
LatticePoints inside_face(CellType face, CellType shape, int order, NodeOrder numbering) {
  if (numbering == NodeOrder::gmsh || (face == triangle && shape != wedge))
    return shifted(lattice_points(face, order - (face == triangle ? 3 : 2), numbering), {1, 1, 0});
  LatticePoints points;
  for (int j = 1; j < order; ++j)
    for (int i = 1; i < (face == triangle ? order - j : order); ++i) points.push_back({i, j, 0});
  return points;
}

LatticePoints inside_volume(CellType shape, int order, NodeOrder numbering) {
  const bool is_gmsh = numbering == NodeOrder::gmsh;
  if (shape == tetrahedron || shape == pyramid || (shape == hexahedron && is_gmsh)) {
    const int shrink = shape == tetrahedron ? 4 : shape == pyramid ? 3 : 2;
    return shifted(lattice_points(shape, order - shrink, numbering), {1, 1, 1});
  }
  const LatticePoints layer = inside_face(shape == wedge ? triangle : quad, shape, order, numbering);
  LatticePoints points;
  if (is_gmsh) {
    for (const LatticePoint& point : layer)
      for (const LatticePoint& height : lattice_points(line, order - 2))
        points.push_back({point[0], point[1], height[0] + 1});
  } else {
    for (int k = 1; k < order; ++k)
      for (const LatticePoint& point : layer) points.push_back({point[0], point[1], k});
  }
  return points;
}

}  // namespace

LatticePoints on_face(LatticePoints points, int order, const LatticePoint& a, const LatticePoint& b,
                      const LatticePoint& last) {
  for (LatticePoint& point : points) point = a * order + (b - a) * point[0] + (last - a) * point[1];
  return points;
}

LatticePoints lattice_points(CellType shape, int order, NodeOrder numbering) {
  if (order <= 0) return LatticePoints(order == 0 ? 1 : 0);
  const LatticePoints corners = unit_corners(shape);
  const Walk walk = numbering == NodeOrder::vtk ? vtk_walk(shape) : gmsh_walk(shape);
  LatticePoints points;
  const auto add = [&](const LatticePoints& more) { points.insert(points.end(), more.begin(), more.end()); };
  for (const LatticePoint& corner : corners) points.push_back(corner * order);
  for (const auto& [from, to] : walk.edges)
    for (int step = 1; step < order; ++step)
      points.push_back(corners[from] * (order - step) + corners[to] * step);
  for (const Corners& face : walk.faces)
    add(on_face(inside_face(face.size() == 3 ? triangle : quad, shape, order, numbering), order,
                corners[face[0]], corners[face[1]], corners[face.back()]));
  if (dimension_of(shape) == 3) add(inside_volume(shape, order, numbering));
  return points;
}

std::size_t complete_node_count(CellType shape, int order) {
  const std::size_t n = order + 1;
  switch (shape) {
    case line:
      return n;
    case triangle:
      return n * (n + 1) / 2;
    case quad:
      return n * n;
    case tetrahedron:
      return n * (n + 1) * (n + 2) / 6;
    case wedge:
      return n * n * (n + 1) / 2;
    case pyramid:
      return n * (n + 1) * (2 * n + 1) / 6;
    default:
      return n * n * n;
  }
}

std::size_t serendipity_node_count(CellType shape, int order) {
  const std::size_t corners = corners_of(shape);
  const std::size_t edges = shape == line              ? 1
                            : dimension_of(shape) == 2 ? corners
                            : shape == pyramid         ? 8
                                                       : corners * 3 / 2;
  return corners + edges * (order - 1);
}

Lattice lattice_of(CellType type, std::size_t nodes) {
  const CellType shape = linear_type(type);
  if (type == quad6) return {2, {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}, {1, 0, 0}, {1, 2, 0}}};
  int order = type == shape ? 1 : type == line4 ? 3 : 2;
  if (corners_of(type) == 0) {
    constexpr int highest_order = 32;
    const auto count = type >= serendipity_triangle ? serendipity_node_count : complete_node_count;
    for (order = 1; order < highest_order && count(shape, order) < nodes;) ++order;
    // VTK also has cells with an order for each axis, and with extra nodes on faces.
    if (count(shape, order) != nodes) order = 1;
  }
  LatticePoints points = lattice_points(shape, order);
  points.resize(std::min(points.size(), nodes));
  return {order, points};
}

std::vector<Index> gmsh_node_places(CellType type, std::size_t nodes) {
  if (type == point) return {0};
  const Lattice lattice = lattice_of(type, nodes);
  LatticePoints in_file = lattice_points(linear_type(type), lattice.order, NodeOrder::gmsh);
  in_file.resize(nodes);
  return positions_of(in_file, lattice.points);
}

std::vector<Index> positions_of(const LatticePoints& wanted, const LatticePoints& among) {
  std::map<std::array<int, 3>, Index> position;
  for (std::size_t i = 0; i < among.size(); ++i)
    position[std::to_array(among[i].values)] = static_cast<Index>(i);
  std::vector<Index> found;
  for (const LatticePoint& point : wanted) {
    const auto entry = position.find(std::to_array(point.values));
    if (entry == position.end()) return {};
    found.push_back(entry->second);
  }
  return found;
}

}  // namespace weft::detail
