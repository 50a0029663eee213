#include "mesh/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <weft/core/error.hpp>

namespace weft::detail {
namespace {

using Triangles = std::vector<std::array<Index, 3>>;
using Place = std::pair<double, double>;

/// Positive if the way through the three bends left.
double turn(const Place& a, const Place& b, const Place& c) {
  return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
}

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
  Place place(Index corner) const { return {x(corner), ring_[corner][y_]}; }
  double turn(Index a, Index b, Index c) const { return detail::turn(place(a), place(b), place(c)); }
  /// Whether the way stands still at `b`, or comes back along itself.
  bool doubles_back(Index a, Index b, Index c) const {
    const auto [low, high] = std::minmax({place(a), place(c)});
    return turn(a, b, c) == 0 && (place(b) <= low || place(b) >= high);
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

/// What is left of a polygon while triangles are cut off. Node k starts as corner k.
struct Remainder {
  Remainder(const Outline& shape, Index size, Triangles& out) : outline(shape), triangles(out) {
    triangles.clear();
    nodes.reserve(size);
    for (Index k = 0; k < size; ++k) nodes.push_back({k, (k + size - 1) % size, (k + 1) % size});
    // Repeated points and spikes of no width go first, since they have no inside.
    const auto is_idle = [&](Index k) {
      return is_in_ring(k) && outline.doubles_back(before(k), k, after(k));
    };
    for (Index k = 0; k <= size; ++k)
      while (is_idle(before(k % size))) cut_off(before(k % size));
  }

  Index corner(Index node) const { return nodes[node].corner; }
  Index before(Index node) const { return nodes[node].before; }
  Index after(Index node) const { return nodes[node].after; }
  bool is_convex(Index node) const {
    return outline.turn(corner(before(node)), corner(node), corner(after(node))) > 0;
  }
  /// False once it is cut off, or its ring has shrunk to an edge.
  bool is_in_ring(Index node) const { return before(node) != after(node); }
  void link(Index from, Index to) {
    nodes[from].after = to;
    nodes[to].before = from;
  }
  void cut_off(Index node) {
    triangles.push_back({corner(before(node)), corner(node), corner(after(node))});
    link(before(node), after(node));
    nodes[node].before = nodes[node].after = node;
  }
  /// Makes two rings along a diagonal. One goes from `a` to `b`, and the other has new nodes for both.
  /// Returns the new one for `a`.
  Index split(Index a, Index b) {
    const auto other_a = static_cast<Index>(nodes.size()), other_b = other_a + 1;
    nodes.insert(nodes.end(), {nodes[a], nodes[b]});
    link(before(b), other_b);
    link(other_b, other_a);
    link(other_a, after(a));
    link(a, b);
    return other_a;
  }

  struct Node {
    Index corner, before, after;
  };
  const Outline& outline;
  Triangles& triangles;
  std::vector<Node> nodes;
};

/// An edge that the sweep line crosses, and that has the inside of the polygon above it.
struct Floor {
  Place from, to;
  mutable Index latest;  ///< The last node that the line met in the part above.

  friend bool operator<(const Floor& floor, const Place& place) {
    return turn(floor.from, floor.to, place) > 0;
  }
  friend bool operator<(const Floor& a, const Floor& b) {
    return a.from < b.from ? b.height_over(a) > 0 : a.height_over(b) < 0;
  }
  double height_over(const Floor& earlier) const {
    const double start = turn(earlier.from, earlier.to, from);
    return start != 0 ? start : turn(earlier.from, earlier.to, to);
  }
};

/// Moves a line along x, and cuts off each convex corner once the line has passed both its neighbours. Where
/// a dent points at the line, a diagonal splits the polygon. That takes n log n steps for any shape. Fails
/// on a polygon that crosses itself.
bool sweep(const Outline& outline, Index size, Triangles& triangles) {
  Remainder rest(outline, size, triangles);
  std::vector<std::pair<Place, Index>> order;
  order.reserve(size);
  for (Index k = 0; k < size; ++k)
    if (rest.is_in_ring(k)) order.emplace_back(outline.place(k), k);
  std::ranges::stable_sort(order);

  const std::vector<Remainder::Node> whole = rest.nodes;
  std::multiset<Floor, std::less<>> floors;
  std::vector<decltype(floors)::iterator> floor_from(size);
  std::vector<char> passed(size);
  const auto is_passed = [&](Index node) { return passed[rest.corner(node)] != 0; };
  const auto is_ready = [&](Index node) {
    return is_passed(node) && is_passed(rest.before(node)) && is_passed(rest.after(node)) &&
           rest.is_convex(node);
  };
  for (const auto& [place, k] : order) {
    const auto [corner, before, after] = whole[k];
    const bool ends_floor = is_passed(before), starts_floor = !is_passed(after);
    const bool is_tip = ends_floor != starts_floor;
    Index upper = corner;
    auto above = ends_floor ? floors.erase(floor_from[before]) : floors.end();
    if (is_tip ? outline.turn(before, corner, after) <= 0 : !starts_floor) {  // the inside is below it
      above = floors.lower_bound(place);
      if (above == floors.begin()) return false;
      const Index latest = std::exchange(std::prev(above)->latest, corner);
      if (starts_floor) upper = rest.split(corner, latest);
    }
    if (starts_floor) floor_from[corner] = floors.insert(above, {place, outline.place(after), upper});
    passed[corner] = 1;
    while (is_ready(rest.before(upper))) rest.cut_off(rest.before(upper));
    while (is_ready(rest.after(corner))) rest.cut_off(rest.after(corner));
  }
  for (Index node = 0; node < rest.nodes.size(); ++node)
    if (rest.is_in_ring(node)) return false;
  return triangles.size() == size - 2;
}

/// Cuts off one corner after another where no part of the polygon reaches into the triangle. It makes the
/// best of a polygon that crosses itself, but may need n * n steps, so it gives up after about a second.
void clip_ears(const Outline& outline, Index size, Triangles& triangles) {
  Remainder rest(outline, size, triangles);
  std::set<std::pair<double, Index>> dents;  // only a corner that is not convex can spoil an ear
  for (Index k = 0; k < size; ++k)
    if (rest.is_in_ring(k) && !rest.is_convex(k)) dents.emplace(outline.x(k), k);
  std::size_t steps = 0;
  const auto is_ear = [&](Index b) {
    if (++steps > std::size_t{1} << 26)
      throw ArgumentError("a polygon of " + std::to_string(size) +
                          " corners crosses itself, and is too tangled to cut into triangles");
    const Index a = rest.before(b), c = rest.after(b);
    const auto [left, right] = std::minmax({outline.x(a), outline.x(b), outline.x(c)});
    return rest.is_convex(b) && std::none_of(dents.lower_bound({left, 0}), dents.upper_bound({right, size}),
                                             [&](const auto& dent) {
                                               ++steps;
                                               return outline.is_inside(dent.second, a, b, c);
                                             });
  };
  // A polygon that crosses itself, or has no area, runs out of ears. Any corner will do then.
  bool is_stuck = false;
  Index corner = 0;
  while (corner < size && !rest.is_in_ring(corner)) ++corner;
  for (Index left = size - triangles.size(), misses = 0; left > 2;) {
    is_stuck = is_stuck || misses > left;
    if (!is_stuck && !is_ear(corner)) {
      corner = rest.after(corner);
      ++misses;
      continue;
    }
    const Index a = rest.before(corner), c = rest.after(corner);
    rest.cut_off(corner);
    for (const Index neighbour : {a, c})
      if (rest.is_convex(neighbour)) dents.erase({outline.x(neighbour), neighbour});
    corner = rest.after(c);  // passing one over keeps the triangles small
    misses = 0;
    --left;
  }
}

}  // namespace

void triangulate(std::span<const Vec3<double>> ring, std::vector<std::array<Index, 3>>& triangles) {
  const auto size = static_cast<Index>(ring.size());
  const Outline outline(ring);
  Index convex = 0;
  while (convex < size && outline.turn(convex, (convex + 1) % size, (convex + 2) % size) > 0) ++convex;
  if (convex == size) {
    triangles.clear();
    for (Index k = 2; k < size; ++k) triangles.push_back({0, k - 1, k});
  } else if (!sweep(outline, size, triangles)) {
    clip_ears(outline, size, triangles);
  }
}

}  // namespace weft::detail
