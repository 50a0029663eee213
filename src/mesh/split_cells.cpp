#include <algorithm>
#include <utility>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/split_cells.hpp>

#include "mesh/repeats.hpp"
#include "mesh/simplify.hpp"

namespace weft {
namespace {

DerivedCells faces_among(const Cells& cells) {
  return detail::simplify(cells, [](CellType type, std::size_t) { return is_face(type); });
}

/// Makes `derived`, which came from the cells of `middle`, refer to the sources of those.
DerivedCells through(const DerivedCells& middle, DerivedCells derived) {
  for (Index& cell : derived.source_cell) cell = middle.source_cell[cell];
  for (Index& corner : derived.source_corner) corner = middle.source_corner[corner];
  return derived;
}

}  // namespace

Surface::Surface(const Cells& cells) { take_faces_of(cells); }

Surface::Surface(const Cpu& cpu, const MeshData& mesh) {
  if (mesh.cells.dimension() < 3) {
    take_faces_of(mesh.cells);
  } else {
    const DerivedCells outer = boundary_faces(cpu, mesh);
    derived_ = through(outer, faces_among(outer.cells));
  }
  const detail::FirstCopies firsts(cpu, mesh, {2});
  if (!firsts.any_repeats()) return;
  HostVector<Index> kept;
  for (Index face = 0; face < faces().size(); ++face)
    if (firsts[source_cell(face)] == source_cell(face)) kept.push_back(face);
  DerivedCells once = detail::pick_cells(faces(), std::move(kept));
  derived_ = is_whole() ? std::move(once) : through(derived_, std::move(once));
  whole_ = nullptr;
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
