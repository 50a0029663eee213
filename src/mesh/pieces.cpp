#include "mesh/pieces.hpp"

#include <algorithm>
#include <numeric>

#include "mesh/lattice.hpp"

namespace weft::detail {
namespace {

using enum CellType;
using Ring = std::vector<Index>;

Ring first_corners(std::size_t count) {
  Ring ring(count);
  std::ranges::iota(ring, 0U);
  return ring;
}

std::vector<Ring> prism_rings(Index sides) {
  std::vector<Ring> rings(2);
  for (Index k = 0; k < sides; ++k) {
    const Index next = (k + 1) % sides;
    rings[0].push_back((sides - k) % sides);
    rings[1].push_back(sides + k);
    rings.push_back({k, next, sides + next, sides + k});
  }
  return rings;
}

std::vector<Ring> face_rings(CellType shape) {
  switch (shape) {
    case tetrahedron:
      return {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}};
    case pyramid:
      return {{0, 3, 2, 1}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}};
    case voxel:
      return {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}};
    case wedge:
    case hexahedron:
    case pentagonal_prism:
    case hexagonal_prism:
      return prism_rings(corners_of(shape) / 2);
    default:
      return {};
  }
}

/// The types that a face of a higher-order volume may have, from the most nodes down.
std::vector<std::pair<CellType, std::size_t>> face_candidates(CellType volume, CellType shape, int order) {
  const bool is_quad = shape == quad;
  if (volume >= serendipity_triangle)
    return {{is_quad ? serendipity_quad : serendipity_triangle, serendipity_node_count(shape, order)}};
  if (volume >= bezier_line)
    return {{is_quad ? bezier_quad : bezier_triangle, complete_node_count(shape, order)}};
  if (volume >= lagrange_line)
    return {{is_quad ? lagrange_quad : lagrange_triangle, complete_node_count(shape, order)}};
  if (is_quad) return {{quad9, 9}, {quad8, 8}, {quad6, 6}};
  return {{triangle6, 6}};
}

CellPiece curved_facet(CellType volume, const Lattice& lattice, const Ring& ring) {
  const LatticePoints corners = lattice_points(linear_type(volume), 1);
  const CellType shape = specific_type(polygon, ring.size());
  for (const auto& [type, nodes] : face_candidates(volume, shape, lattice.order)) {
    const LatticePoints wanted = on_face(lattice_of(type, nodes).points, lattice.order, corners[ring[0]],
                                         corners[ring[1]], corners[ring.back()]);
    if (Ring found = positions_of(wanted, lattice.points); !found.empty()) return {type, found};
  }
  return {shape, ring};
}

/// The nodes round the rim of a face, in order.
Ring rim_of(CellType shape, const Lattice& lattice) {
  const LatticePoints corners = lattice_points(shape, 1);
  LatticePoints rim;
  for (std::size_t k = 0; k < corners.size(); ++k)
    for (int step = 0; step < lattice.order; ++step) {
      const LatticePoint node =
          corners[k] * (lattice.order - step) + corners[(k + 1) % corners.size()] * step;
      if (std::ranges::count(lattice.points, node) > 0) rim.push_back(node);
    }
  return positions_of(rim, lattice.points);
}

/// The small faces between the nodes of a complete lattice.
Pieces tiles_of(CellType shape, const Lattice& lattice) {
  const int order = lattice.order;
  LatticePoints all;
  for (int j = 0; j < order; ++j)
    for (int i = 0; i < (shape == quad ? order : order - j); ++i) {
      const LatticePoint a{i, j, 0}, b{i + 1, j, 0}, c{i + 1, j + 1, 0}, d{i, j + 1, 0};
      if (shape == quad) all.insert(all.end(), {a, b, c, d});
      if (shape == triangle) all.insert(all.end(), {a, b, d});
      if (shape == triangle && i + j + 1 < order) all.insert(all.end(), {b, c, d});
    }
  const Ring nodes = positions_of(all, lattice.points);
  Pieces tiles;
  for (auto tile = nodes.begin(); tile != nodes.end(); tile += corners_of(shape))
    tiles.push_back({shape, {tile, tile + corners_of(shape)}});
  return tiles;
}

}  // namespace

Pieces facets_of(CellType type, std::size_t nodes) {
  Pieces facets;
  for (const Ring& ring : face_rings(linear_type(type)))
    facets.push_back(linear_type(type) == type ? CellPiece{specific_type(polygon, ring.size()), ring}
                                               : curved_facet(type, lattice_of(type, nodes), ring));
  // The last nodes of this pyramid are the centres of its triangles, and of the whole.
  for (Index side = 1; type == pyramid19 && side <= 4; ++side) {
    facets[side].type = triangle7;
    facets[side].corners.push_back(13 + side);
  }
  return facets;
}

CellPiece flipped(const CellPiece& face) {
  CellPiece result = face;
  if (is_face(face.type)) {
    std::ranges::reverse(result.corners);
    return result;
  }
  const Lattice lattice = lattice_of(face.type, face.corners.size());
  LatticePoints mirrored = lattice.points;
  for (LatticePoint& node : mirrored)
    node = linear_type(face.type) == quad ? LatticePoint{lattice.order - node[0], node[1], 0}
                                          : LatticePoint{node[1], node[0], 0};
  std::ranges::transform(positions_of(mirrored, lattice.points), result.corners.begin(),
                         [&](Index position) { return face.corners[position]; });
  return result;
}

Pieces flat_pieces_of(CellType type, std::size_t nodes) {
  const CellType shape = linear_type(type);
  if (shape == line) {
    Ring path = first_corners(nodes);
    std::rotate(path.begin() + 1, path.begin() + 2, path.end());
    return {{specific_type(polyline, nodes), path}};
  }
  if (type == quadratic_polygon) {
    Ring rim;
    for (Index k = 0; k < nodes / 2; ++k) rim.insert(rim.end(), {k, static_cast<Index>(nodes / 2 + k)});
    return {{specific_type(polygon, rim.size()), rim}};
  }
  if (shape == triangle && nodes == 7) {
    const Ring rim{0, 3, 1, 4, 2, 5, 0};
    Pieces fan;
    for (std::size_t k = 0; k < 6; ++k) fan.push_back({triangle, {rim[k], rim[k + 1], 6}});
    return fan;
  }
  const Lattice lattice = lattice_of(type, nodes);
  if (lattice.points.size() == complete_node_count(shape, lattice.order)) return tiles_of(shape, lattice);
  return {{polygon, rim_of(shape, lattice)}};
}

Pieces plainer_cell_of(CellType type, std::size_t nodes) {
  if (type == pixel) return {{quad, {0, 1, 3, 2}}};
  if (type == voxel) return {{hexahedron, {0, 1, 3, 2, 4, 5, 7, 6}}};
  if (type == quadratic_polygon) return {{specific_type(polygon, nodes / 2), first_corners(nodes / 2)}};
  if (linear_type(type) == type) return {};
  constexpr std::array<std::array<CellType, 2>, 6> with_fewer_nodes{{{triangle7, triangle6},
                                                                     {hexahedron24, hexahedron20},
                                                                     {hexahedron27, hexahedron20},
                                                                     {wedge18, wedge15},
                                                                     {pyramid14, pyramid13},
                                                                     {pyramid19, pyramid14}}};
  CellType plainer = linear_type(type);
  for (const auto& [from, to] : with_fewer_nodes) plainer = from == type ? to : plainer;
  return {{plainer, first_corners(corners_of(plainer))}};
}

}  // namespace weft::detail
