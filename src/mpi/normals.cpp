// The plan's kernel leaves only unit vectors, which cannot be added. So the few faces at shared vertices are
// summed again, and the ranks exchange those sums before they are normalised.

#include <weft/mpi/normals.hpp>

#include "mpi/halo_data.hpp"
#include "mpi/rim.hpp"
#include "ops/face_vectors.hpp"
#include "ops/star_sums.hpp"
#include "plan/plan_data.hpp"

namespace weft::detail {

/// The buffers are those of a `Rim`, with a star for each slot that the halo sends.
template <class S>
struct SharedPlan {
  mpi::Halo<S> halo;
  Plan<S> local;
  Buffer<Index> ids, face_starts, star_starts;
  Buffer<RimCorner> corners;
};

namespace {

using BackendPlan = SharedPlan<Backend::Space>;

Rim rim_of(const Backend& exec, const Faces<Backend::Space>& faces, const Buffer<Index>& vertices) {
  const auto cells = connectivity(exec, faces);
  CellList list = cells.list();
  const Buffer<Index> ids = fetch_all(exec, list.ids, list.corner_count);
  const Buffer<Index> offsets = fetch_all(exec, list.offsets, list.offsets == nullptr ? 0 : list.size + 1);
  list.ids = ids.data();
  if (list.offsets != nullptr) list.offsets = offsets.data();
  return find_rim(list, {fetch_all(exec, vertices.data(), vertices.size()).data(), vertices.size()});
}

struct RimFaces : CellList {
  using Corner = RimCorner;
  WEFT_HD static Index face_of(Corner corner) { return corner.face; }
  WEFT_HD static Index slot_of(Corner corner) { return corner.place; }
};

template <class T>
void sum_stars(const Backend& exec, const BackendPlan& plan, const AnyItems<const T>& points, Weight weight,
               NormalSum* slots) {
  const RimFaces faces{{plan.ids.data(), plan.face_starts.data()}};
  const auto vectors = face_vectors(
      exec, faces, plan.local.data().polygons.are_large ? plan.face_starts.size() - 1 : 0, points);
  const CornerTerms<RimFaces, AnyItems<const T>> terms{faces, points, weight, vectors.data()};
  const Index* starts = plan.star_starts.data();
  const RimCorner* corners = plan.corners.data();
  for_each(exec, plan.halo.sent_items(), [=] WEFT_BACKEND(std::size_t slot) {
    slots[slot] = sum_star(terms, 0, corners + starts[slot], starts[slot + 1] - starts[slot]);
  });
}

template <class T>
void normalise(const Backend& exec, const SlotLists& lists, const NormalSum* slots,
               const AnyItems<T>& normals) {
  for_each_target(exec, lists, [=] WEFT_BACKEND(Index v, const Index* terms, Index count) {
    NormalSum sum{};
    for (Index j = 0; j < count; ++j) sum.add(slots[terms[j]]);
    normals.store(v, sum.normal<T>());
  });
}

}  // namespace

template <class Exec>
std::shared_ptr<const SharedPlan<typename Exec::Space>> build_shared_plan(
    const Exec& exec, const mpi::Halo<typename Exec::Space>& halo, const Faces<typename Exec::Space>& faces,
    const std::function<Plan<typename Exec::Space>()>& local_plan) {
  std::shared_ptr<const BackendPlan> plan;
  mpi::all_or_none(halo.data().comm, [&] {
    require_size("Plan: vertices of the faces", faces.vertex_count(), halo.vertex_count());
    const Rim rim = rim_of(exec, faces, data_of(halo.data()).sum.sent);
    plan = std::make_shared<BackendPlan>(
        BackendPlan{halo, local_plan(), lasting_copy(exec, rim.ids), lasting_copy(exec, rim.face_starts),
                    lasting_copy(exec, rim.star_starts), lasting_copy(exec, rim.corners)});
  });
  return plan;
}

template <class Exec, class T>
void shared_normals(const Exec& exec, const SharedPlan<typename Exec::Space>& plan, Weight weight,
                    const std::function<PointsAndNormals<T>()>& prepare) {
  HaloData& halo = data_of(plan.halo.data());
  const Call call{Call::normals, sizeof(NormalSum), 16 * static_cast<std::size_t>(weight) + sizeof(T)};
  PointsAndNormals<T> fields{};
  exchange_slots<NormalSum>(
      exec, halo, halo.sum, call,
      [&](NormalSum* slots) {
        fields = prepare();
        planned_normals(exec, plan.local.data(), fields.points, fields.normals, weight);
        sum_stars(exec, plan, AnyItems<const T>{fields.points}, weight, slots);
      },
      [&](const NormalSum* slots) { normalise(exec, halo.sum, slots, AnyItems<T>{fields.normals}); });
}

template std::shared_ptr<const BackendPlan> build_shared_plan(const Backend&,
                                                              const mpi::Halo<Backend::Space>&,
                                                              const Faces<Backend::Space>&,
                                                              const std::function<Plan<Backend::Space>()>&);
template void shared_normals(const Backend&, const BackendPlan&, Weight,
                             const std::function<PointsAndNormals<float>()>&);
template void shared_normals(const Backend&, const BackendPlan&, Weight,
                             const std::function<PointsAndNormals<double>()>&);

}  // namespace weft::detail
