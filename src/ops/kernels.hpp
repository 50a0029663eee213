#pragma once

// The loops that each executor runs in its own way. The arguments are checked; the maths is shared, in math/.

#include <weft/ops/normals.hpp>
#include <weft/ops/transform.hpp>

#include "plan/plan_data.hpp"

namespace weft::detail {

template <class T>
void write_face_normals(const Cpu& cpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals);
template <class T>
void write_face_normals(const Cuda& gpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals);

/// Vertex normals as a sum over each star, which these find first.
template <class T>
void write_star_normals(const Cpu& cpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals, Weight weight);
template <class T>
void write_star_normals(const Cuda& gpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals, Weight weight);

/// The same for the polygons of a plan. A CPU gains more from vector lanes than from having the stars.
template <class T>
void write_star_normals(const Cpu& cpu, const Field<const T>& points, const PolygonCopy& polygons,
                        const Field<T>& normals, Weight weight) {
  write_star_normals(cpu, points, polygons.faces, normals, weight);
}
template <class T>
void write_star_normals(const Cuda& gpu, const Field<const T>& points, const PolygonCopy& polygons,
                        const Field<T>& normals, Weight weight);

template <class T>
void write_patch_normals(const Cpu& cpu, const Patches& patches, const PolygonStars& polygons,
                         const Field<const T>& points, const Field<T>& normals, Weight weight);
template <class T>
void write_patch_normals(const Cuda& gpu, const Patches& patches, const PolygonStars& polygons,
                         const Field<const T>& points, const Field<T>& normals, Weight weight);

template <class Cell, class T>
void write_volumes(const Cpu& cpu, const Field<const T>& points, const CellList& cells,
                   const Field<T, 1>& volumes);
template <class Cell, class T>
void write_volumes(const Cuda& gpu, const Field<const T>& points, const CellList& cells,
                   const Field<T, 1>& volumes);

/// The stars of `loose` hold links.
template <class T>
void write_loose_normals(const Cpu& cpu, const SortedStars& loose, const Field<const T>& points,
                         const Field<T>& normals, Weight weight);
template <class T>
void write_loose_normals(const Cuda& gpu, const SortedStars& loose, const Field<const T>& points,
                         const Field<T>& normals, Weight weight);

/// Calls `body` with the weight as a constant.
template <class Body>
void with_weight(Weight weight, const Body& body) {
  if (weight == Weight::area) return body(std::integral_constant<Weight, Weight::area>{});
  if (weight == Weight::angle) return body(std::integral_constant<Weight, Weight::angle>{});
  return body(std::integral_constant<Weight, Weight::uniform>{});
}

}  // namespace weft::detail
