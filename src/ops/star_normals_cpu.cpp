#include <algorithm>
#include <array>

#include "exec/simd.hpp"
#include "ops/face_vectors.hpp"
#include "ops/kernels.hpp"

namespace weft::detail {
namespace {

/// Each face is worked out once and added to its corners in the bin, which sums every star in order.
template <Weight W, class FaceAccess, class Points, class T>
void write_bin(const Stars<Host>::Bin bin, const FaceAccess faces, const Points points,
               const AnyItems<T> normals) {
  std::array<NormalSum, Stars<Host>::bin_size> sums;
  std::array<Index, Stars<Host>::bin_size> latest_face;
  std::fill_n(sums.begin(), bin.size, NormalSum{});
  std::fill_n(latest_face.begin(), bin.size, max_count);
  for (const Index f : bin.faces) {
    const auto ids = faces[f];
    const auto face = points_of(ids, points);
    const Scaled<T> vector = face_vector(face);
    for (Index k = 0; k < ids.size(); ++k) {
      const Index v = ids[k] - bin.first;
      if (v >= bin.size) continue;
      add_corner(sums[v], W, ids, face, vector, k, ids.size() > 3 && std::exchange(latest_face[v], f) == f);
    }
  }
  for (Index v = 0; v < bin.size; ++v) normals.store(bin.first + v, sums[v].template normal<T>());
}

}  // namespace

template <class T>
void write_star_normals(const Cpu& cpu, const Stars<Host>& stars, const FaceList& faces,
                        const Field<const T>& points, const Field<T>& normals, Weight weight, bool /*once*/) {
  with_mesh(faces, points, [&](const auto& access, const auto& items) {
    with_weight(weight, [&](auto chosen) {
      stars.for_each_bin(cpu, [&](const Stars<Host>::Bin& bin) {
        run_narrow([&](auto /*bytes*/) { write_bin<chosen>(bin, access, items, AnyItems<T>{normals}); });
      });
    });
  });
}

template void write_star_normals(const Cpu&, const Stars<Host>&, const FaceList&, const Field<const float>&,
                                 const Field<float>&, Weight, bool);
template void write_star_normals(const Cpu&, const Stars<Host>&, const FaceList&, const Field<const double>&,
                                 const Field<double>&, Weight, bool);

}  // namespace weft::detail
