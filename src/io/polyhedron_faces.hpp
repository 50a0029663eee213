#pragma once

#include <span>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

/// The faces of polyhedra, which files list by vertex, as the cell attribute with `Role::faces`.
class PolyhedronFaces {
 public:
  /// Cells come in rising order. False if `list` is no list of faces over these vertices.
  bool add(std::size_t cell, std::span<const Index> vertices, std::span<const Index> list);
  void move_to(MeshData& mesh);

 private:
  HostVector<Index> values_;
  Extents rows_;
};

/// Appends the count of a polyhedron's faces, and then the length and vertices of each, counted from
/// `first_vertex`.
void append_face_list(const MeshData& mesh, std::size_t cell, HostVector<Index>& list,
                      Index first_vertex = 0);

}  // namespace weft::io
