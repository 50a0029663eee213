#include "mesh/cell_faces.hpp"

#include <algorithm>

#include "mesh/polyhedron.hpp"

namespace weft::detail {
namespace {

/// Files do not always wind a polyhedron's faces alike. Two that agree run through their edge in opposite
/// ways.
void wind_alike(Pieces& faces) {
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

}  // namespace

const Pieces& CellFaces::of_polyhedron(std::size_t cell) {
  polyhedron_.clear();
  for_each_face(face_lists_->numbers<Index>(cell), [&](std::span<const Index> face) {
    polyhedron_.push_back({specific_type(CellType::polygon, face.size()), {face.begin(), face.end()}});
  });
  wind_alike(polyhedron_);
  return polyhedron_;
}

double CellFaces::signed_volume(std::size_t cell, const Pieces& faces) const {
  const std::span<const Index> vertices = mesh_.cells[cell];
  const auto at = [&](Index corner) {
    return mesh_.points().load(vertices[corner]) - mesh_.points().load(vertices[0]);
  };
  double volume = 0;
  for (const auto& [type, ring] : faces)
    for (std::size_t k = 2; k < true_corners(type, ring.size()); ++k)
      volume += dot(at(ring[0]), cross(at(ring[k - 1]), at(ring[k])));
  return volume;
}

}  // namespace weft::detail
