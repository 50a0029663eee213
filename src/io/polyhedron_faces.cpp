#include "io/polyhedron_faces.hpp"

#include <algorithm>
#include <utility>

#include "mesh/polyhedron.hpp"

namespace weft::io {

bool PolyhedronFaces::add(std::size_t cell, std::span<const Index> vertices, std::span<const Index> list) {
  std::vector<std::pair<Index, Index>> corner_of;
  for (const Index vertex : vertices) corner_of.emplace_back(vertex, corner_of.size());
  std::ranges::sort(corner_of);
  if (list.empty()) return false;
  bool is_inside = true;
  values_.push_back(list[0]);
  const bool is_whole = detail::for_each_face(list, [&](std::span<const Index> face) {
    values_.push_back(face.size());
    for (const Index vertex : face) {
      const auto found = std::ranges::lower_bound(corner_of, std::pair(vertex, Index{0}));
      is_inside = is_inside && found != corner_of.end() && found->first == vertex;
      values_.push_back(is_inside ? found->second : 0);
    }
  });
  rows_.add(cell - rows_.size(), 0);
  rows_.add(list.size());
  return is_whole && is_inside;
}

void PolyhedronFaces::move_to(MeshData& mesh) {
  if (values_.empty()) return;
  rows_.add(mesh.cells.size() - rows_.size(), 0);
  Attribute& faces = mesh.cell_attributes.emplace_back("faces", std::move(values_), 1, Role::faces);
  faces.rows = std::move(rows_);
  faces.is_list = true;
}

void append_face_list(const MeshData& mesh, std::size_t cell, HostVector<Index>& list, Index first_vertex) {
  const std::span<const Index> faces = find(mesh.cell_attributes, Role::faces)->numbers<Index>(cell);
  list.push_back(faces[0]);
  detail::for_each_face(faces, [&](std::span<const Index> face) {
    list.push_back(face.size());
    for (const Index corner : face) list.push_back(mesh.cells[cell][corner] - first_vertex);
  });
}

}  // namespace weft::io
