#pragma once

// Points have 2 or 3 components and normals 3, all float or all double. Normals have unit length and face the
// side from which the corners run anticlockwise. One that is not defined is (0, 0, 0). Each function throws
// ArgumentError if a size does not match, or if it is asked to write over the points. The caller sizes the
// output. On the GPU, a call is queued and allocates nothing unless it says otherwise.

#include <weft/core/weight.hpp>
#include <weft/plan/plan.hpp>
#include <weft/topology/faces.hpp>

namespace weft {

namespace detail {

template <class Exec, class T>
void face_normals(const Exec& exec, const Field<const T>& points, const FaceList& faces,
                  const Field<T>& normals);
template <class Exec, class T>
void face_areas(const Exec& exec, const Field<const T>& points, const FaceList& faces,
                const Field<T, 1>& areas);
template <class Exec, class T>
void vertex_normals(const Exec& exec, const Field<const T>& points, const FaceList& faces,
                    const Field<T>& normals, Weight weight);
template <class Exec, class T>
void planned_normals(const Exec& exec, const PlanData<typename Exec::Space>& plan,
                     const Field<const T>& points, const Field<T>& normals, Weight weight);
template <class Exec, class T>
void corner_normals(const Exec& exec, const Field<const T>& points, const FaceList& faces, double crease,
                    const Field<T>& normals, Weight weight);

}  // namespace detail

/// One normal for each face. Polygons get Newell's normal, which also serves concave and warped ones.
template <class Exec, Viewable Points, Viewable Normals>
void face_normals(const Exec& exec, const Points& points, const Faces<typename Exec::Space>& faces,
                  Normals&& normals) {
  detail::run_on_points<3>(exec, points, normals, [&](const auto& from, const auto& to) {
    detail::face_normals(exec, from, faces.list(), to);
  });
}

/// One area for each face. That of a warped polygon is the area of its projection along its normal.
template <class Exec, Viewable Points, Viewable Areas>
void face_areas(const Exec& exec, const Points& points, const Faces<typename Exec::Space>& faces,
                Areas&& areas) {
  detail::run_on_points<1>(exec, points, areas, [&](const auto& from, const auto& to) {
    detail::face_areas(exec, from, faces.list(), to);
  });
}

/// One normal for each vertex, for a mesh that is used once. Allocates, and on the GPU waits part-way.
template <class Exec, Viewable Points, Viewable Normals>
void vertex_normals(const Exec& exec, const Points& points, const Faces<typename Exec::Space>& faces,
                    Normals&& normals, Weight weight = Weight::area) {
  detail::run_on_points<3>(exec, points, normals, [&](const auto& from, const auto& to) {
    detail::vertex_normals(exec, from, faces.list(), to, weight);
  });
}

/// The same to rounding, and several times as fast. On the GPU it does not wait, and allocates only for
/// large polygons.
template <class Exec, Viewable Points, Viewable Normals>
void vertex_normals(const Exec& exec, const Plan<typename Exec::Space>& plan, const Points& points,
                    Normals&& normals, Weight weight = Weight::area) {
  detail::run_on_points<3>(exec, points, normals, [&](const auto& from, const auto& to) {
    detail::planned_normals(exec, plan.data(), from, to, weight);
  });
}

/// One normal for each corner of each face, in order. An edge is sharp where the normals of its faces differ
/// by more than `crease` radians. The corners at a vertex that smooth edges connect share one normal, bit for
/// bit. Allocates, and on the GPU waits part-way. Throws ArgumentError if `crease` is negative.
template <class Exec, Viewable Points, Viewable Normals>
void corner_normals(const Exec& exec, const Points& points, const Faces<typename Exec::Space>& faces,
                    double crease, Normals&& normals, Weight weight = Weight::area) {
  detail::run_on_points<3>(exec, points, normals, [&](const auto& from, const auto& to) {
    detail::corner_normals(exec, from, faces.list(), crease, to, weight);
  });
}

}  // namespace weft
