#pragma once

#include <span>
#include <weft/mesh/host_vector.hpp>
#include <weft/topology/connectivity.hpp>

namespace weft::detail {

struct RimCorner {
  Index face;
  Index place;  ///< Among the corners of that face.
};

/// The faces at some vertices.
struct Rim {
  HostVector<Index> ids;          ///< The vertices of the faces, end to end.
  HostVector<Index> face_starts;  ///< In `ids`, and then its size.
  HostVector<Index> star_starts;  ///< In `corners` for each of the vertices, and then its size.
  HostVector<RimCorner> corners;  ///< Those of a vertex ascend.
};

/// `faces` is in host memory. `vertices` may repeat one.
Rim find_rim(const CellList& faces, std::span<const Index> vertices);

}  // namespace weft::detail
