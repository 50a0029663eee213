#include "mesh/cell_faces.hpp"

#include <algorithm>

#include "mesh/polyhedron.hpp"

namespace weft::detail {

/// Files do not always wind a polyhedron's faces alike. Two that agree run through their edge in opposite
/// ways.
void CellFaces::wind_alike(Pieces& faces) {
  using Edge = std::pair<Index, Index>;
  const auto for_each_edge = [&](std::size_t face, const auto& visit) {
    const std::vector<Index>& ring = faces[face].corners;
    for (std::size_t k = 0; k < ring.size(); ++k) visit(ring[k], ring[(k + 1) % ring.size()]);
  };
  std::multimap<Edge, std::size_t> unvisited;
  for (std::size_t face = 0; face < faces.size(); ++face)
    for_each_edge(face, [&](Index from, Index to) { unvisited.emplace(Edge(from, to), face); });

  std::vector<bool> is_settled(faces.size());
  std::vector<std::size_t> front;
  const auto settle = [&](const Edge& edge, bool flip) {
    const auto [first, last] = unvisited.equal_range(edge);
    for (auto entry = first; entry != last; ++entry) {
      if (is_settled[entry->second]) continue;
      if (flip) std::ranges::reverse(faces[entry->second].corners);
      is_settled[entry->second] = true;
      front.push_back(entry->second);
    }
    unvisited.erase(first, last);
  };
  for (std::size_t seed = 0; seed < faces.size(); ++seed) {
    if (!is_settled[seed]) front.push_back(seed);
    is_settled[seed] = true;
    while (!front.empty()) {
      const std::size_t face = front.back();
      front.pop_back();
      for_each_edge(face, [&](Index from, Index to) {
        settle({to, from}, false);
        settle({from, to}, true);
      });
    }
  }
}

const Pieces& CellFaces::of_polyhedron(std::size_t cell) {
  polyhedron_.clear();
  for_each_face(face_lists_->numbers<Index>(cell), [&](std::span<const Index> face) {
    polyhedron_.push_back({specific_type(CellType::polygon, face.size()), {face.begin(), face.end()}});
  });
  return polyhedron_;
}

double CellFaces::signed_volume(std::size_t cell, const Pieces& faces) const {
  const std::span<const Index> vertices = mesh_.cells[cell];
  if (vertices.empty()) return 0;
  const auto at = [&, points = mesh_.points(), origin = mesh_.points().load(vertices[0])](Index corner) {
    return points.load(vertices[corner]) - origin;
  };
  double volume = 0;
  for (const auto& [type, ring] : faces) {
    const std::size_t corners = true_corners(type, ring.size());
    if (corners < 3) continue;
    const Vec3<double> first = at(ring[0]);
    Vec3<double> latest = at(ring[1]);
    for (std::size_t k = 2; k < corners; ++k) {
      const Vec3<double> next = at(ring[k]);
      volume += dot(first, cross(std::exchange(latest, next), next));
    }
  }
  return volume;
}

}  // namespace weft::detail
