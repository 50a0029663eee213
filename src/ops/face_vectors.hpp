#pragma once

#include "exec/primitives.hpp"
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

}  // namespace weft::detail
