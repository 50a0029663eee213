#include <weft/ops/normals.hpp>

#include "core/checks.hpp"
#include "exec/backend.hpp"
#include "ops/kernels.hpp"
#include "ops/star_sums.hpp"

namespace weft::detail {
namespace {

template <class FaceAccess, class Points, class T>
void write_areas(const Backend& exec, const FaceAccess& faces, const Points& points,
                 const Field<T, 1>& areas) {
  for_each(exec, areas.size, [=] WEFT_BACKEND(std::size_t f) {
    areas.component[0][areas.offset(f)] = area(face_vector(points_of(faces[f], points)));
  });
}

}  // namespace

template <class Exec, class T>
void face_normals(const Exec& exec, const Field<const T>& points, const FaceList& faces,
                  const Field<T>& normals) {
  check_operands("face_normals", points, faces.vertex_count, normals, faces.size);
  if (faces.size > 0) write_face_normals(exec, points, faces, normals);
}

template <class Exec, class T>
void face_areas(const Exec& exec, const Field<const T>& points, const FaceList& faces,
                const Field<T, 1>& areas) {
  check_operands("face_areas", points, faces.vertex_count, areas, faces.size);
  with_mesh(faces, points,
            [&](const auto& access, const auto& items) { write_areas(exec, access, items, areas); });
}

template <class Exec, class T>
void vertex_normals(const Exec& exec, const Field<const T>& points, const FaceList& faces,
                    const Field<T>& normals, Weight weight) {
  check_operands("vertex_normals", points, faces.vertex_count, normals, faces.vertex_count);
  write_star_normals(exec, points, faces, normals, weight);
}

template <class Exec, class T>
void planned_normals(const Exec& exec, const PlanData<typename Exec::Space>& plan,
                     const Field<const T>& points, const Field<T>& normals, Weight weight) {
  check_operands("vertex_normals", points, plan.vertex_count, normals, plan.vertex_count);
  if (plan.vertex_count == 0) return;
  const PolygonStars polygons = plan.polygons.view();
  if (polygons.stars.count > 0 && (weight != Weight::area || plan.patches.vertex_count == 0))
    return write_star_normals(exec, points, plan.polygons, normals, weight);
  write_patch_normals(exec, plan.patches.view(), polygons, points, normals, weight);
  write_loose_normals(exec, plan.loose, points, normals, weight);
  write_long_stars(exec, polygons.stars, PolygonTerms<T>{polygons.faces, {points}, weight}, normals);
}

template void face_normals(const Backend&, const Field<const float>&, const FaceList&, const Field<float>&);
template void face_normals(const Backend&, const Field<const double>&, const FaceList&, const Field<double>&);
template void face_areas(const Backend&, const Field<const float>&, const FaceList&, const Field<float, 1>&);
template void face_areas(const Backend&, const Field<const double>&, const FaceList&,
                         const Field<double, 1>&);
template void vertex_normals(const Backend&, const Field<const float>&, const FaceList&, const Field<float>&,
                             Weight);
template void vertex_normals(const Backend&, const Field<const double>&, const FaceList&,
                             const Field<double>&, Weight);
template void planned_normals(const Backend&, const PlanData<Backend::Space>&, const Field<const float>&,
                              const Field<float>&, Weight);
template void planned_normals(const Backend&, const PlanData<Backend::Space>&, const Field<const double>&,
                              const Field<double>&, Weight);

}  // namespace weft::detail
