#pragma once

#include <cstddef>
#include <memory>
#include <weft/topology/faces.hpp>

namespace weft {
namespace detail {

template <class S>
struct PlanData;

template <class Exec, class T>
std::shared_ptr<const PlanData<typename Exec::Space>> build_plan(const Exec& exec,
                                                                 const Field<const T>& points,
                                                                 const FaceList& faces);

}  // namespace detail

/// Connectivity prepared for many calls of `vertex_normals` on points that move. A plan keeps no reference to
/// its inputs, serves any scalar type and layout, and never changes: copies share it, on any thread or
/// stream.
template <class S>
class Plan {
 public:
  /// The points only guide which vertices are grouped. Waits until the plan is ready.
  template <class Exec, Viewable Points>
  Plan(const Exec& exec, const Points& points, const Faces<S>& faces)
      : data_(detail::build_plan(exec, detail::points_operand(exec, points).input(), faces.list())) {}

  template <class Exec, class AnyMesh>
  Plan(const Exec& exec, const AnyMesh& mesh) : Plan(exec, mesh.points(), mesh.faces()) {}

  // There is no move, so that a plan is never empty.
  Plan(const Plan&) = default;
  Plan& operator=(const Plan&) = default;

  const detail::PlanData<S>& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::PlanData<S>> data_;
};

template <class Exec, class AnyMesh>
Plan(const Exec&, const AnyMesh&) -> Plan<typename Exec::Space>;

}  // namespace weft
