#include "topology/stars.hpp"

#include "exec/backend.hpp"

namespace weft::detail {

template <class Exec>
Stars<typename Exec::Space> find_stars(const Exec& exec, const FaceList& faces, Lifetime lifetime) {
  const auto find = [&](const auto& access) {
    return Stars<typename Exec::Space>(exec, access, faces, lifetime);
  };
  return with_faces(faces, find);
}

template Stars<Backend::Space> find_stars(const Backend&, const FaceList&, Lifetime);

}  // namespace weft::detail
