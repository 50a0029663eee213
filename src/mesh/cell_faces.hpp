#pragma once

#include <weft/mesh/mesh_data.hpp>

#include "mesh/pieces.hpp"

namespace weft::detail {

/// Gives the faces of one volume cell after another. Each thread needs its own.
class CellFaces {
 public:
  explicit CellFaces(const MeshData& mesh)
      : mesh_(mesh), face_lists_(find(mesh.cell_attributes, Role::faces)) {}

  /// They all face out of the cell, or all into it. The result lasts until the next call.
  const Pieces& of(std::size_t cell, CellType type) {
    const Pieces& faces = unwound(cell, type);
    if (type == CellType::polyhedron) wind_alike(polyhedron_);
    return faces;
  }

  /// The same faces, but those of a polyhedron each face as the file has it, which is quicker.
  const Pieces& unwound(std::size_t cell, CellType type) {
    if (type == CellType::polyhedron) return of_polyhedron(cell);
    const std::pair kind(type, mesh_.cells.extents.length(cell));
    if (latest_ == nullptr || kind != latest_kind_) latest_ = &facets_(type, kind.second);
    latest_kind_ = kind;
    return *latest_;
  }

  /// Six times the volume between the corners of these faces: negative if they face inward.
  double signed_volume(std::size_t cell, const Pieces& faces) const;

 private:
  const Pieces& of_polyhedron(std::size_t cell);
  static void wind_alike(Pieces& faces);

  const MeshData& mesh_;
  const Attribute* face_lists_;
  PieceCache facets_{facets_of};
  const Pieces* latest_ = nullptr;
  std::pair<CellType, std::size_t> latest_kind_;
  Pieces polyhedron_;
};

/// How many of a face's nodes are at its corners.
inline std::size_t true_corners(CellType type, std::size_t nodes) {
  if (type <= CellType::polygon) return nodes;
  return type == CellType::quadratic_polygon ? nodes / 2 : corners_of(linear_type(type));
}

}  // namespace weft::detail
