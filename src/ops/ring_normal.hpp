#pragma once

// The normal of a vertex from its ring, for a CUDA thread or the lanes of a vector.

#include "exec/simd.hpp"
#include "math/face.hpp"
#include "ops/star_sums.hpp"
#include "plan/plan_data.hpp"

namespace weft::detail {

/// Adds up a ring in the points' own type, and notes whether that was safe.
template <Weight W, class Number>
struct RingSum {
  Vec3<Number> sum;
  Number squared_bulk;
  MaskOf<Number> faces_in_range;

  /// Adds the two triangles between three neighbours in a row.
  WEFT_HD void add(const Vec3<Number>& centre, const Vec3<Number>& a, const Vec3<Number>& b,
                   const Vec3<Number>& c) {
    if constexpr (W == Weight::area) {
      const Vec3<Number> both = cross(b - centre, c - a);
      sum = sum + both;
      squared_bulk = squared_bulk + dot(both, both);
    } else {
      add_direction(a - centre, b - centre);
      add_direction(b - centre, c - centre);
    }
  }

  WEFT_HD void add_direction(const Vec3<Number>& a, const Vec3<Number>& b) {
    const Vec3<Number> vector = cross(a, b);
    const Number squared = dot(vector, vector);
    const Number zero{};
    const auto has_area = in_range(squared);
    faces_in_range =
        faces_in_range & (has_area | ((vector[0] == zero) & (vector[1] == zero) & (vector[2] == zero)));
    if constexpr (!std::is_floating_point_v<Number>)
      if (all_lanes(has_area == 0)) return;  // short rings, as in a soup, are mostly padding
    const Number length = square_root(has_area ? squared : constant<Number>(1));
    Number weight = constant<Number>(1);
    if constexpr (W == Weight::angle) weight = upper_atan2(length, dot(a, b));
    weight = has_area ? weight : zero;
    sum = sum + vector * (weight / length);
    squared_bulk = squared_bulk + weight * weight;
  }

  /// If not, `careful_ring_normal` has the answer.
  WEFT_HD MaskOf<Number> trusted(Number squared) const {
    constexpr double noise = 8 * noise_share<ScalarOf<Number>>;  // leaves doubtful sums to NormalSum
    const MaskOf<Number> clear =
        in_range(squared) & (squared > squared_bulk * constant<Number>(noise * noise));
    return W == Weight::area ? clear : clear & faces_in_range;
  }
};

/// `head(j)` and `in_row(row, half)` give the ring's points.
template <Weight W, class Number, class Head, class InRow>
WEFT_HD inline RingSum<W, Number> sum_ring(const Vec3<Number>& centre, Index row_count, const Head& head,
                                           const InRow& in_row) {
  RingSum<W, Number> sum{{}, {}, Number{} == Number{}};
  const Vec3<Number> first = head(0);
  Vec3<Number> even = first;
  Vec3<Number> odd = head(1);
  WEFT_UNROLL
  for (Index j = 2; j < head_length; j += 2) {
    const Vec3<Number> next = head(j);
    sum.add(centre, even, odd, next);
    even = next;
    odd = head(j + 1);
  }
  WEFT_NO_UNROLL
  for (Index row = 0; row < row_count; ++row) {
    const Vec3<Number> next = in_row(row, 0);
    sum.add(centre, even, odd, next);
    even = next;
    odd = in_row(row, 1);
  }
  sum.add(centre, even, odd, first);
  return sum;
}

template <class T>
WEFT_HD inline NormalSum triangle_term(Weight weight, const TrianglePoints<T>& face) {
  return NormalSum::of(corner_term(weight, face, face_vector(face), 0));
}

/// For any scale, and for sums that cancel. `points` are those of the patch.
template <class Points>
WEFT_HD WEFT_COLD Vec3<typename Points::Scalar> careful_ring_normal(Weight weight, Points points,
                                                                    Index centre, Ring ring) {
  using T = typename Points::Scalar;
  NormalSum sum{};
  for (Index j = 0; j < ring.length(); ++j) {
    const TriangleIds ids{centre, ring.place(j), ring.place(j + 1 < ring.length() ? j + 1 : 0)};
    if (ids.b != ids.c) sum.add(triangle_term(weight, points_of(ids, points)));
  }
  return sum.normal<T>();
}

/// The same from the polygons themselves. Long stars are left to `write_long_stars`.
template <class T>
WEFT_HD WEFT_COLD Vec3<T> careful_polygon_normal(PolygonStars polygons, AnyItems<const T> points, Index v) {
  const Index size = polygons.stars.size(v);
  const PolygonTerms<T> terms{polygons.faces, points, Weight::area};
  return sum_star(terms, v, polygons.stars[v], size <= short_star ? size : 0).template normal<T>();
}

/// The normal in a slot whose ring's sum was not trusted. `loaded` are the points of its patch, and
/// `polygons` is a PolygonStars or null.
template <class Polygons, class Points, class T>
WEFT_HD inline Vec3<T> mended_normal(Weight weight, const Patches& plan, const Polygons& polygons,
                                     const Field<const T>& points, const Points& loaded, std::size_t slot) {
  if constexpr (std::is_same_v<Polygons, PolygonStars>)
    if (polygons.stars.count > 0) return careful_polygon_normal<T>(polygons, {points}, plan.vertex_in(slot));
  const Ring ring = plan.ring(slot);
  return ring.is_empty() ? Vec3<T>{} : careful_ring_normal(weight, loaded, slot % patch_size, ring);
}

/// The terms of stars whose entries are links.
template <class T>
struct LinkTerms {
  AnyItems<const T> points;
  Weight weight;

  WEFT_HD NormalSum operator()(Index vertex, const Link* links, Index j) const {
    return triangle_term(weight, points_of(TriangleIds{vertex, links[j].from, links[j].to}, points));
  }
};

}  // namespace weft::detail
