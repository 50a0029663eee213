#pragma once

// Triangles and quads in vector lanes, with the bits that math/face.hpp gives one at a time.

#include "exec/lane_access.hpp"
#include "math/normal_sum.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {

template <class Number>
Vec3<Number> choose(MaskOf<Number> mask, const Vec3<Number>& a, const Vec3<Number>& b) {
  return {mask ? a[0] : b[0], mask ? a[1] : b[1], mask ? a[2] : b[2]};
}

/// `edge(k)` goes from the first corner to corner k.
template <int Corners, class Edge>
auto fan_vector(const Edge& edge) {
  const auto diagonal = edge(2);
  const auto first = cross(edge(1), diagonal);
  return Corners == 3 ? first : first + cross(diagonal, edge(Corners - 1));
}

/// The ids of a vector's worth of packed faces, folded by keeping the highest of each `Corners`.
template <class Number, int Corners>
auto high_vertices(const Index* ids) {
  constexpr int width = lane_count<Number>;
  const auto part = [&](int i) { return load_vector<Lanes<Index, width * sizeof(Index)>>(ids + width * i); };
  return greater(greater(part(0), part(1)), greater(part(2), part(Corners - 1)));
}

template <class Number, int Corners, class Points>
Vec3<Number> corner_lanes(const Index* ids, const Points& points, int k) {
  return points_in_lanes<Number>(points, [&](int lane) { return ids[Corners * lane + k]; });
}

/// Loads a scalar more than each point has.
template <class Number, int Corners, class T>
Vec3<Number> area_lanes_of_records(const Index* ids, const PackedItems<const T>& points) {
  const auto corner = [&](int k) {
    return Records<Number>::at([&](int lane) { return &points(ids[Corners * lane + k], 0); });
  };
  const Records<Number> origin = corner(0);
  return fan_vector<Corners>([&](int k) { return (corner(k) - origin).in_lanes(); });
}

/// Those of a vector's worth of packed faces. To be trusted only where their squares are `in_range`.
template <class Number, int Corners, class Points>
Vec3<Number> area_lanes(const Index* ids, const Points& points) {
  if constexpr (std::is_same_v<Points,
                               PackedItems<const ScalarOf<Number>>>)  // none may follow the last point
    if (all_lanes(high_vertices<Number, Corners>(ids) != static_cast<Index>(points.size() - 1))) [[likely]]
      return area_lanes_of_records<Number, Corners>(ids, points);
  asm("" : "+r"(ids));  // or g++ finds every address before the branch, and spills them
  const Vec3<Number> origin = corner_lanes<Number, Corners>(ids, points, 0);
  return fan_vector<Corners>([&](int k) { return corner_lanes<Number, Corners>(ids, points, k) - origin; });
}

using SumRow = Lanes<double, 32>;  // the `sum` and `bulk` of a NormalSum

/// With the bits of `NormalSum::of`.
template <class Number>
Records<Number> with_bulk(const Vec3<Number>& term) {
  return Records<Number>::of({term[0], term[1], term[2], bulk_of(term)});
}

template <class Number>
SumRow term_in_lane(const Records<Number>& terms, int lane) {
  const auto term = terms.record(lane);
  return SumRow{term[0], term[1], term[2], term[3]};  // g++ would split `__builtin_convertvector` in halves
}

/// The angles of a vector's worth of packed faces. A triangle among quads has its first vertex again.
template <class Number, int Corners>
class AngleLanes {
 public:
  template <class Points>
  AngleLanes(const Index* ids, const Points& points) {
    ScalarOf<Number> sizes[lane_count<Number>];
    for (int lane = 0; lane < lane_count<Number>; ++lane)
      sizes[lane] = Corners == 3 || ids[Corners * lane] == ids[Corners * lane + 3] ? 3 : 4;
    is_triangle_ = load_vector<Number>(sizes) == 3;
    WEFT_UNROLL
    for (int k = 0; k < Corners; ++k) points_[k] = corner_lanes<Number, Corners>(ids, points, k);
  }

  /// Clears the lanes of `trusted` in which the angle needs more care.
  Number at(int k, const Vec3<Number>& normal, MaskOf<Number>& trusted) const {
    const Vec3<Number> before =
        k == 0 ? choose<Number>(is_triangle_, points_[2], points_[Corners - 1]) : points_[k - 1];
    const Turn<Number> turn(points_[(k + 1) % Corners] - points_[k], before - points_[k]);
    trusted &= k == 3 ? turn.is_plain() | is_triangle_ : turn.is_plain();
    return turn.angle(choose<Number>(is_triangle_, {}, normal));
  }

 private:
  MaskOf<Number> is_triangle_;
  Vec3<Number> points_[Corners];
};

}  // namespace weft::detail
