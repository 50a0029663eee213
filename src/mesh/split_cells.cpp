#include <algorithm>
#include <utility>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/split_cells.hpp>

#include "mesh/simplify.hpp"

namespace weft {
namespace {

DerivedCells faces_among(const Cells& cells) {
  return detail::simplify(cells, [](CellType type, std::size_t) { return is_face(type); });
}

}  // namespace

Surface::Surface(const Cells& cells) { take_faces_of(cells); }

Surface::Surface(const Cpu& cpu, const MeshData& mesh) {
  if (mesh.cells.dimension() < 3) {
    take_faces_of(mesh.cells);
    return;
  }
  const DerivedCells outer = boundary_faces(cpu, mesh);
  derived_ = faces_among(outer.cells);
  for (Index& cell : derived_.source_cell) cell = outer.source_cell[cell];
  for (Index& corner : derived_.source_corner) corner = outer.source_corner[corner];
}

void Surface::take_faces_of(const Cells& cells) {
  if (std::ranges::all_of(cells.blocks, is_face, &CellBlock::type))
    whole_ = &cells;
  else
    derived_ = faces_among(cells);
}

void split_strips(MeshData& mesh) {
  if (mesh.cells.count(CellType::triangle_strip) == 0) return;
  const auto stays = [](CellType type, std::size_t) { return type != CellType::triangle_strip; };
  detail::adopt_cells(mesh, mesh, detail::simplify(mesh.cells, stays));
}

}  // namespace weft
