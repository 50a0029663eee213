#include "ops/face_vectors.hpp"
#include "ops/kernels.hpp"
#include "ops/ring_normal.hpp"
#include "ops/star_sums.hpp"
#include "topology/stars.hpp"

namespace weft::detail {

template <class T>
void write_star_normals(const Cuda& gpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals, Weight weight) {
  const Stars<Device> stars = find_stars(gpu, faces);
  with_mesh(
      faces, points, [&]<class FaceAccess, class Points>(const FaceAccess& access, const Points& items) {
        // Where points are near, a corner of a triangle or quad is sooner done if it works its face out
        // again.
        const bool is_ready = faces.most_corners > 4 || (stars.vertices_scatter() && weight != Weight::angle);
        const auto vectors = face_vectors(gpu, access, is_ready ? faces.size : 0, items);
        with_weight(weight, [&]<class Chosen>(Chosen chosen) {
          using Terms = CornerTerms<FaceAccess, Points, Chosen>;
          const Terms terms{access, items, chosen, vectors.data()};
          stars.for_each_binned(gpu, access, WriteStar<Terms, T>{terms, {normals}});
        });
        write_stars(gpu, stars.spilled().list<typename FaceAccess::Corner>(),
                    CornerTerms<FaceAccess, Points>{access, items, weight, vectors.data()}, normals);
      });
}

template <class T>
void write_star_normals(const Cuda& gpu, const Field<const T>& points, const PolygonCopy& polygons,
                        const Field<T>& normals, Weight weight) {
  const auto [faces, stars] = polygons.view();
  const AnyItems<const T> items{points};
  const auto vectors = face_vectors(gpu, faces, polygons.are_large ? polygons.faces.size : 0, items);
  write_stars(gpu, stars, PolygonTerms<T>{faces, items, weight, vectors.data()}, normals);
}

template <class T>
void write_loose_normals(const Cuda& gpu, const SortedStars& loose, const Field<const T>& points,
                         const Field<T>& normals, Weight weight) {
  write_stars(gpu, loose.list<Link>(), LinkTerms<T>{{points}, weight}, normals);
}

template void write_loose_normals(const Cuda&, const SortedStars&, const Field<const float>&,
                                  const Field<float>&, Weight);
template void write_loose_normals(const Cuda&, const SortedStars&, const Field<const double>&,
                                  const Field<double>&, Weight);
template void write_star_normals(const Cuda&, const Field<const float>&, const FaceList&, const Field<float>&,
                                 Weight);
template void write_star_normals(const Cuda&, const Field<const double>&, const FaceList&,
                                 const Field<double>&, Weight);
template void write_star_normals(const Cuda&, const Field<const float>&, const PolygonCopy&,
                                 const Field<float>&, Weight);
template void write_star_normals(const Cuda&, const Field<const double>&, const PolygonCopy&,
                                 const Field<double>&, Weight);

}  // namespace weft::detail
