#include "mesh/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace weft::detail {
namespace {

/// A polygon as seen along the axis on which it shows most area, from the side where it winds anticlockwise.
class Outline {
 public:
  explicit Outline(std::span<const Vec3<double>> ring) : ring_(ring) {
    Vec3<double> area{};
    for (std::size_t k = 2; k < ring.size(); ++k)
      area = area + cross(ring[k - 1] - ring[0], ring[k] - ring[0]);
    int axis = 0;
    for (const int other : {1, 2}) axis = std::abs(area[other]) > std::abs(area[axis]) ? other : axis;
    x_ = (axis + 1) % 3;
    y_ = (axis + 2) % 3;
    if (area[axis] < 0) std::swap(x_, y_);
  }

  double x(Index corner) const { return ring_[corner][x_]; }
  /// Positive if the way through the three bends left.
  double turn(Index a, Index b, Index c) const {
    const Vec3<double> u = ring_[b] - ring_[a], v = ring_[c] - ring_[a];
    return u[x_] * v[y_] - u[y_] * v[x_];
  }
  /// Bridges to holes visit a position twice, so one at a corner of the triangle is outside.
  bool is_inside(Index p, Index a, Index b, Index c) const {
    return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && ring_[p] != ring_[a] &&
           ring_[p] != ring_[b] && ring_[p] != ring_[c];
  }

 private:
  std::span<const Vec3<double>> ring_;
  int x_, y_;
};

/// Cuts off one corner after another where no part of the polygon reaches into the triangle.
void clip_ears(const Outline& outline, Index size, std::vector<std::array<Index, 3>>& triangles) {
  std::vector<Index> before(size), after(size);
  std::set<std::pair<double, Index>> dents;  // only a corner that is not convex can spoil an ear
  const auto is_convex = [&](Index k) { return outline.turn(before[k], k, after[k]) > 0; };
  for (Index k = 0; k < size; ++k) {
    before[k] = (k + size - 1) % size;
    after[k] = (k + 1) % size;
    if (!is_convex(k)) dents.emplace(outline.x(k), k);
  }
  const auto is_ear = [&](Index b) {
    const Index a = before[b], c = after[b];
    const auto [left, right] = std::minmax({outline.x(a), outline.x(b), outline.x(c)});
    return is_convex(b) &&
           std::none_of(dents.lower_bound({left, 0}), dents.upper_bound({right, size}),
                        [&](const auto& dent) { return outline.is_inside(dent.second, a, b, c); });
  };
  // A polygon that crosses itself, or has no area, runs out of ears. Any corner will do then.
  bool is_stuck = false;
  for (Index corner = 0, left = size, misses = 0; left > 2;) {
    is_stuck = is_stuck || misses > left;
    if (!is_stuck && !is_ear(corner)) {
      corner = after[corner];
      ++misses;
      continue;
    }
    const Index a = before[corner], c = after[corner];
    triangles.push_back({a, corner, c});
    after[a] = c;
    before[c] = a;
    for (const Index neighbour : {a, c})
      if (is_convex(neighbour)) dents.erase({outline.x(neighbour), neighbour});
    corner = after[c];  // passing one over keeps the triangles small
    misses = 0;
    --left;
  }
}

}  // namespace

void triangulate(std::span<const Vec3<double>> ring, std::vector<std::array<Index, 3>>& triangles) {
  const auto size = static_cast<Index>(ring.size());
  const Outline outline(ring);
  triangles.clear();
  for (Index k = 0; k < size; ++k)
    if (!(outline.turn(k, (k + 1) % size, (k + 2) % size) > 0)) return clip_ears(outline, size, triangles);
  for (Index k = 2; k < size; ++k) triangles.push_back({0, k - 1, k});
}

}  // namespace weft::detail
