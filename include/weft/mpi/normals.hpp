#pragma once

#include <optional>
#include <weft/mpi/halo.hpp>
#include <weft/ops/normals.hpp>

namespace weft {
namespace detail {

template <class S>
struct SharedPlan;

template <class Exec>
std::shared_ptr<const SharedPlan<typename Exec::Space>> build_shared_plan(
    const Exec& exec, const mpi::Halo<typename Exec::Space>& halo, const Faces<typename Exec::Space>& faces,
    const std::function<Plan<typename Exec::Space>()>& local_plan);

template <class T>
struct PointsAndNormals {
  Field<const T> points;
  Field<T> normals;
};

template <class Exec, class T>
void shared_normals(const Exec& exec, const SharedPlan<typename Exec::Space>& plan, Weight weight,
                    const std::function<PointsAndNormals<T>()>& prepare);

}  // namespace detail

namespace mpi {

/// A `weft::Plan` of this rank's faces, with a copy of those at shared vertices. Each face is on one rank. It
/// keeps the halo, whose rule on threads it follows, and no reference to its other inputs.
template <class S>
class Plan {
 public:
  /// Collective. Throws ArgumentError on all ranks if the points, faces and halo of one differ in their
  /// number of vertices.
  template <class Exec, Viewable Points>
  Plan(const Exec& exec, const Halo<S>& halo, const Points& points, const Faces<S>& faces)
      : data_(detail::build_shared_plan(exec, halo, faces,
                                        [&] { return weft::Plan<S>(exec, points, faces); })) {}

  template <class Exec, class AnyMesh>
  Plan(const Exec& exec, const Halo<S>& halo, const AnyMesh& mesh)
      : Plan(exec, halo, mesh.points(), mesh.faces()) {}

  // There is no move, so that a plan is never empty.
  Plan(const Plan&) = default;
  Plan& operator=(const Plan&) = default;

  const detail::SharedPlan<S>& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::SharedPlan<S>> data_;
};

/// `weft::vertex_normals` over the faces of all ranks. A shared vertex has the same position on each of its
/// ranks, and gets the same bits there. All ranks give the same `weight`, and the rules of exchange.hpp hold.
template <class Exec, Viewable Points, Viewable Normals>
void vertex_normals(const Exec& exec, const Plan<typename Exec::Space>& plan, const Points& points,
                    Normals&& normals, Weight weight = Weight::area) {
  using T = typename ViewOf<const Points>::Scalar;
  static_assert(std::is_same_v<typename ViewOf<Normals>::Item, Vec3<T>>,
                "normals have 3 components of the points' scalar type");
  std::optional<decltype(detail::points_operand(exec, points))> from;
  std::optional<detail::Operand<Exec, ViewOf<Normals>>> to;
  detail::shared_normals<Exec, T>(exec, plan.data(), weight, [&] {
    return detail::PointsAndNormals<T>{from.emplace(detail::points_operand(exec, points)).input(),
                                       to.emplace(exec, normals.view(), detail::Use::write).output()};
  });
  if (to) to->finish();
}

}  // namespace mpi
}  // namespace weft
