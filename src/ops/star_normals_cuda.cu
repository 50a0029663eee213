#include "ops/face_vectors.hpp"
#include "ops/kernels.hpp"

namespace weft::detail {
namespace {

template <Weight W, class FaceAccess, class Points, class T>
struct SumStar {
  FaceAccess faces;
  Points points;
  const Scaled<T>* vectors;  // of polygons, or null
  AnyItems<T> normals;

  WEFT_HD void operator()(Index vertex, const typename FaceAccess::Corner* corners, Index count) const {
    NormalSum sum{};
    for (Index j = 0; j < count; ++j) {
      const Index f = faces.face_of(corners[j]);
      const auto ids = faces[f];
      const auto face = points_of(ids, points);
      const Scaled<T> vector = ids.size() > 3 && vectors != nullptr ? vectors[f] : face_vector(face);
      add_corner(sum, W, ids, face, vector, faces.slot_of(corners[j]),
                 j > 0 && faces.face_of(corners[j - 1]) == f);
    }
    normals.store(vertex, sum.normal<T>());
  }
};

}  // namespace

template <class T>
void write_star_normals(const Cuda& gpu, const Stars<Device>& stars, const FaceList& faces,
                        const Field<const T>& points, const Field<T>& normals, Weight weight, bool once) {
  // Each corner works its face out again, unless faces are large and there may be memory to keep them in.
  Buffer<Scaled<T>> vectors;
  if (once && faces.most_corners > 4)
    vectors = face_vectors(gpu, AnyPolygons(faces), faces.size, AnyItems<const T>{points});
  with_mesh(faces, points,
            [&]<class FaceAccess, class Points>(const FaceAccess& access, const Points& items) {
              with_weight(weight, [&]<class Chosen>(Chosen) {
                stars.for_each(
                    gpu, access,
                    SumStar<Chosen::value, FaceAccess, Points, T>{access, items, vectors.data(), {normals}});
              });
            });
}

template void write_star_normals(const Cuda&, const Stars<Device>&, const FaceList&,
                                 const Field<const float>&, const Field<float>&, Weight, bool);
template void write_star_normals(const Cuda&, const Stars<Device>&, const FaceList&,
                                 const Field<const double>&, const Field<double>&, Weight, bool);

}  // namespace weft::detail
