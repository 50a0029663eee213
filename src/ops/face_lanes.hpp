#pragma once

// Triangles and quads in vector lanes, with the bits that math/face.hpp gives one at a time.

#include "exec/lane_access.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {

template <class Number>
Vec3<Number> choose(MaskOf<Number> mask, const Vec3<Number>& a, const Vec3<Number>& b) {
  return {mask ? a[0] : b[0], mask ? a[1] : b[1], mask ? a[2] : b[2]};
}

template <class Number>
Vec3<Number> quad_vector(const Vec3<Number>& a, const Vec3<Number>& b, const Vec3<Number>& c,
                         const Vec3<Number>& d) {
  return area_vector(TrianglePoints<Number>{a, b, c}) + area_vector(TrianglePoints<Number>{a, c, d});
}

/// Among polygons, a triangle has its first vertex again as the fourth. Any face that is not a triangle or a
/// quad of four vertices has vertex 0 four times, and so no area. The mesh must have a vertex.
template <class Number, class FaceAccess>
struct FaceLanes {
  static constexpr int corners = is_polygon_access<FaceAccess> ? 4 : 3;
  static constexpr int width = lane_count<Number>;

  Index vertices[corners][width];
  MaskOf<Number> is_triangle;
  Vec3<Number> points[corners];

  template <class Points, class FaceOf>
  FaceLanes(const FaceAccess& faces, const Points& all_points, const FaceOf& face_of) {
    ScalarOf<Number> sizes[width];
    for (int lane = 0; lane < width; ++lane) {
      const auto ids = faces[face_of(lane)];
      sizes[lane] = ids.size() == 3 ? 3 : 4;
      Index some[4] = {};
      if (ids.size() == 3 || ids.size() == 4) {
        for (Index k = 0; k < 3; ++k) some[k] = ids[k];
        some[3] = ids[ids.size() == 4 ? 3 : 0];
      }
      const bool repeats = ids.size() == 4 && ((some[0] == some[1]) | (some[1] == some[2]) |
                                               (some[2] == some[3]) | (some[3] == some[0]));
      for (int k = 0; k < corners; ++k) vertices[k][lane] = repeats ? 0 : some[k];
    }
    is_triangle = corners == 3 ? Number{} == 0 : load_vector<Number>(sizes) == 3;
    WEFT_UNROLL
    for (int k = 0; k < corners; ++k)
      points[k] = points_in_lanes<Number>(all_points, [&](int lane) { return vertices[k][lane]; });
  }

  /// To be trusted only where its square is `in_range`.
  Vec3<Number> vector() const {
    const Vec3<Number> first = area_vector(TrianglePoints<Number>{points[0], points[1], points[2]});
    if constexpr (corners == 3)
      return first;
    else
      return choose<Number>(is_triangle, first, quad_vector(points[0], points[1], points[2], points[3]));
  }

  /// Clears the lanes of `trusted` in which the angle needs more care.
  Number angle(int k, const Vec3<Number>& normal, MaskOf<Number>& trusted) const {
    const Vec3<Number> before =
        k == 0 ? choose<Number>(is_triangle, points[2], points[corners - 1]) : points[k - 1];
    const Turn<Number> turn(points[(k + 1) % corners] - points[k], before - points[k]);
    trusted &= k == 3 ? turn.is_plain() | is_triangle : turn.is_plain();
    return turn.angle(choose<Number>(is_triangle, {}, normal));
  }
};

}  // namespace weft::detail
