#pragma once

#include <weft/plan/plan.hpp>

#include "plan/patches.hpp"
#include "topology/face_access.hpp"
#include "topology/sorted_stars.hpp"

namespace weft::detail {

struct PolygonStars {
  PackedPolygons faces;
  StarList<PolygonCorners::Corner> stars;
};

/// Rings do not say where one polygon ends and the next starts. They give area weights, and this the rest.
struct PolygonCopy {
  Buffer<Index> corners;
  Buffer<Index> offsets;
  FaceList faces;
  SortedStars stars;
  bool are_large = false;  // so that each must be worked out once, and not at each of its corners

  PolygonStars view() const {
    return {{corners.data(), offsets.data()}, stars.list<PolygonCorners::Corner>()};
  }
};

template <class S>
struct PlanData {
  std::size_t vertex_count = 0;
  PatchStorage patches;  // empty if there are large polygons
  /// Of triangles, the links of the vertices that fit no ring: a valence above 32, several open fans, or a
  /// neighbour beyond a full halo. Their rings are empty.
  SortedStars loose;
  PolygonCopy polygons;  // empty for triangles
};

}  // namespace weft::detail
