#include <functional>

#include "exec/backend.hpp"
#include "plan/halos.hpp"
#include "plan/pack_rings.hpp"
#include "plan/plan_data.hpp"
#include "topology/stars.hpp"

namespace weft::detail {
namespace {

using BackendPlan = PlanData<Backend::Space>;

template <class AnyStars, class FaceAccess>
void plan_patches(const Backend& exec, const FaceList& list, const FaceAccess& faces, const AnyStars& stars,
                  const std::function<Grouping()>& group, BackendPlan& plan) {
  const std::size_t count = list.vertex_count;
  const Buffer<Index> starts(exec, count + 1);
  stars.for_each(exec, faces, MeasureRing<FaceAccess>{faces, starts.data()});
  scan_to_total(exec, starts);
  const Buffer<Index> ids(exec, total(exec, starts));
  const Buffer<std::uint8_t> lengths(exec, count);
  const Buffer<std::uint8_t> loose(exec, count);
  const Rings rings{starts.data(), ids.data(), lengths.data(), loose.data()};
  stars.for_each(exec, faces, ChainRing<FaceAccess>{faces, rings});

  // The caller's own runs of vertices are the quickest patches to load, if they are compact.
  Grouping grouping;
  Slots slots{};
  Buffer<Index> outsiders = outsider_starts(exec, rings, slots, count);
  if (!is_compact(exec, outsiders.data(), count)) {
    grouping = group();
    slots = {grouping.vertices.data(), grouping.slots.data()};
    outsiders = outsider_starts(exec, rings, slots, count);
  }

  plan.patches.vertex_count = count;
  plan.patches.owned = std::move(grouping.vertices);
  find_halos(exec, rings, slots, outsiders, plan.patches);
  pack_rings(exec, rings, slots, plan.patches);
  if constexpr (!is_polygon_access<FaceAccess>) plan.loose = list_loose(exec, list, faces, loose.data());
}

/// Whether one is very large, or the average corner is in one of more than 12.
bool are_large(const Backend& exec, const FaceList& packed) {
  const auto squared_size = [faces = PackedPolygons(packed)]
      WEFT_BACKEND(std::size_t f) { return std::size_t{faces[f].size()} * faces[f].size(); };
  return packed.most_corners > 256 ||
         reduce(exec, packed.size, std::size_t{0}, squared_size, Sum{}) > 12 * packed.corner_count;
}

PolygonCopy copy_polygons(const Backend& exec, const FaceList& list) {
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
  return {std::move(corners), std::move(offsets), copied, sort_stars(exec, copied, {}, Lifetime::lasting),
          are_large(exec, copied)};
}

/// These are counted in an Index.
std::size_t most_ring_places(const FaceList& list) {
  const std::size_t links = list.corner_count * (greater<std::size_t>(list.most_corners, 3) - 2);
  return lesser(links, most_ring_links * list.vertex_count) + ring_gap * list.vertex_count;
}

}  // namespace

template <class Exec, class T>
std::shared_ptr<const PlanData<typename Exec::Space>> build_plan(const Exec& exec,
                                                                 const Field<const T>& points,
                                                                 const FaceList& faces) {
  require_size("Plan: points", points.size, faces.vertex_count);
  const auto plan = std::make_shared<PlanData<typename Exec::Space>>();
  plan->vertex_count = faces.vertex_count;
  const std::function<Grouping()> group = [&] { return group_by_position(exec, points); };
  if (faces.arity == 3) {
    require_at_most("corners and twice the vertices in a plan", most_ring_places(faces), max_count);
    with_triangles(faces, [&](const auto& access) {
      plan_patches(exec, faces, access, find_stars(exec, faces), group, *plan);
    });
  } else {
    const PolygonCopy& copy = plan->polygons = copy_polygons(exec, faces);
    if (!copy.are_large && most_ring_places(faces) <= max_count)
      plan_patches(exec, faces, copy.view().faces, copy.stars, group, *plan);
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
