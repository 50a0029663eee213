#include <functional>

#include "exec/backend.hpp"
#include "plan/halos.hpp"
#include "plan/pack_rings.hpp"
#include "plan/plan_data.hpp"

namespace weft::detail {
namespace {

template <class Triangles>
PatchStorage plan_triangles(const Backend& exec, const FaceList& list, const Triangles& faces,
                            const std::function<Grouping()>& group) {
  const std::size_t count = list.vertex_count;
  const auto stars = find_stars(exec, list, Lifetime::scratch);
  const Buffer<Index> starts = star_starts(exec, stars, faces, count);
  const Buffer<Index> ids(exec, list.corner_count + ring_gap * count);
  const Buffer<std::uint8_t> lengths(exec, count);
  const Buffer<std::uint8_t> loose(exec, count);
  const Rings rings{starts.data(), ids.data(), lengths.data(), loose.data()};
  stars.for_each(exec, faces, ChainRing<Triangles>{faces, rings});

  // The caller's own runs of vertices are the quickest patches to load, if they are compact.
  Grouping grouping;
  Slots slots{};
  Buffer<Index> outsiders = outsider_starts(exec, rings, slots, count);
  if (!is_compact(exec, outsiders.data(), count)) {
    grouping = group();
    slots = {grouping.vertices.data(), grouping.slots.data()};
    outsiders = outsider_starts(exec, rings, slots, count);
  }

  PatchStorage plan;
  plan.vertex_count = count;
  plan.owned = std::move(grouping.vertices);
  find_halos(exec, rings, slots, outsiders, plan);
  pack_rings(exec, rings, slots, plan);
  list_loose(exec, stars, faces, rings, plan);
  return plan;
}

PolygonPlan<Backend::Space> plan_polygons(const Backend& exec, const FaceList& list) {
  using Indices = View<const Index, 1, AoS, Backend::Space>;
  Buffer<Index> corners(exec, list.corner_count, Lifetime::lasting);
  Buffer<Index> offsets(exec, list.size + 1, Lifetime::lasting);
  for_each(exec, list.size + 1,
           [=, faces = AnyPolygons(list), corner = corners.data(), offset = offsets.data()]
           WEFT_BACKEND(std::size_t f) {
             offset[f] = f < list.size ? faces.first_corner(f) : list.corner_count;
             if (f == list.size) return;
             const PolygonIds ids = faces[f];
             for (Index k = 0; k < ids.size(); ++k) corner[offset[f] + k] = ids[k];
           });
  FaceList copied = list;
  copied.ids = to_integers(Indices(corners.data(), corners.size()));
  copied.offsets = to_integers(Indices(offsets.data(), offsets.size()));
  copied.arity = 0;
  return {std::move(corners), std::move(offsets), copied, find_stars(exec, copied, Lifetime::lasting)};
}

}  // namespace

template <class Exec, class T>
std::shared_ptr<const PlanData<typename Exec::Space>> build_plan(const Exec& exec,
                                                                 const Field<const T>& points,
                                                                 const FaceList& faces) {
  require_size("Plan: points", points.size, faces.vertex_count);
  const auto plan = std::make_shared<PlanData<typename Exec::Space>>();
  plan->vertex_count = faces.vertex_count;
  if (faces.arity == 3) {
    // Counts of ring places must fit in an Index.
    require_at_most("corners and twice the vertices in a plan",
                    faces.corner_count + ring_gap * faces.vertex_count, max_count);
    const std::function<Grouping()> group = [&] { return group_by_position(exec, points); };
    plan->triangles =
        with_triangles(faces, [&](const auto& access) { return plan_triangles(exec, faces, access, group); });
  } else {
    plan->polygons = plan_polygons(exec, faces);
  }
  exec.synchronize();
  return plan;
}

template std::shared_ptr<const PlanData<Backend::Space>> build_plan(const Backend&, const Field<const float>&,
                                                                    const FaceList&);
template std::shared_ptr<const PlanData<Backend::Space>> build_plan(const Backend&,
                                                                    const Field<const double>&,
                                                                    const FaceList&);

}  // namespace weft::detail
