#include "topology/stars.hpp"

#include "exec/backend.hpp"

namespace weft::detail {

template <class Exec>
Stars<typename Exec::Space> find_stars(const Exec& exec, const FaceList& faces) {
  return with_faces(faces,
                    [&](const auto& access) { return Stars<typename Exec::Space>(exec, access, faces); });
}

template Stars<Backend::Space> find_stars(const Backend&, const FaceList&);

}  // namespace weft::detail
