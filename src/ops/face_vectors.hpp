#pragma once

#include "exec/primitives.hpp"
#include "math/normal_sum.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {

/// The area vector of every face, for kernels that would otherwise work each out many times.
template <class Exec, class FaceAccess, class Points>
Buffer<Scaled<typename Points::Scalar>> face_vectors(const Exec& exec, const FaceAccess& faces,
                                                     std::size_t count, const Points& points) {
  Buffer<Scaled<typename Points::Scalar>> vectors(exec, count);
  for_each(exec, count, [=, vector = vectors.data()] WEFT_BACKEND(std::size_t f) {
    vector[f] = face_vector(points_of(faces[f], points));
  });
  return vectors;
}

/// Adds corner `k` of a face to the sum at its vertex. A face that comes to a vertex `again` adds its area
/// only once, and an index that is repeated in a row is one corner.
template <class Ids, class Face, class T>
WEFT_HD inline void add_corner(NormalSum& sum, Weight weight, const Ids& ids, const Face& face,
                               const Scaled<T>& vector, Index k, bool again) {
  if (ids.size() > 3 && (weight == Weight::angle ? ids[k] == ids[(k == 0 ? ids.size() : k) - 1] : again))
    return;
  sum.add(NormalSum::of(corner_term(weight, face, vector, k)));
}

}  // namespace weft::detail
