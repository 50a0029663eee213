#pragma once

#include "exec/primitives.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {

/// The area vector of every face, for kernels that would otherwise work each out many times.
template <class Exec, class FaceAccess, class Points>
Buffer<Scaled<typename Points::Scalar>> face_vectors(const Exec& exec, const FaceAccess& faces,
                                                     std::size_t count, const Points& points) {
  return tabulate<Scaled<typename Points::Scalar>>(
      exec, count, [=] WEFT_BACKEND(std::size_t f) { return face_vector(points_of(faces[f], points)); });
}

}  // namespace weft::detail
