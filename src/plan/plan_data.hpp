#pragma once

#include <optional>
#include <weft/plan/plan.hpp>

#include "plan/patches.hpp"
#include "topology/stars.hpp"

namespace weft::detail {

/// For quads and polygons a plan is a copy of the faces, with their stars.
template <class S>
struct PolygonPlan {
  Buffer<Index> corners;
  Buffer<Index> offsets;
  FaceList faces;
  Stars<S> stars;
};

template <class S>
struct PlanData {
  std::size_t vertex_count = 0;
  PatchStorage triangles;
  std::optional<PolygonPlan<S>> polygons;
};

}  // namespace weft::detail
