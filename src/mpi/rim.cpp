#include "mpi/rim.hpp"

#include <algorithm>
#include <vector>

namespace weft::detail {

Rim find_rim(const CellList& faces, std::span<const Index> vertices) {
  std::vector<bool> is_wanted(faces.vertex_count);
  for (const Index v : vertices) is_wanted[v] = true;

  struct VertexCorner {
    Index vertex;
    RimCorner corner;
  };
  std::vector<VertexCorner> found;
  Rim rim;
  for (std::size_t f = 0; f < faces.size; ++f) {
    const CellIds face = faces[f];
    const std::size_t before = found.size();
    for (Index k = 0; k < face.size(); ++k)
      if (is_wanted[face[k]]) found.push_back({face[k], {static_cast<Index>(rim.face_starts.size()), k}});
    if (found.size() == before) continue;
    rim.face_starts.push_back(rim.ids.size());
    rim.ids.insert(rim.ids.end(), face.begin(), face.end());
  }
  rim.face_starts.push_back(rim.ids.size());

  std::ranges::stable_sort(found, {}, &VertexCorner::vertex);
  for (const Index v : vertices) {
    rim.star_starts.push_back(rim.corners.size());
    for (const VertexCorner& at : std::ranges::equal_range(found, v, {}, &VertexCorner::vertex))
      rim.corners.push_back(at.corner);
  }
  rim.star_starts.push_back(rim.corners.size());
  require_at_most("corners at shared vertices", rim.corners.size(), max_count);
  return rim;
}

}  // namespace weft::detail
