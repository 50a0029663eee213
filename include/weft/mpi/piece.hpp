#pragma once

#include <string>
#include <weft/mesh/mesh.hpp>
#include <weft/mpi/all_or_none.hpp>
#include <weft/mpi/global_ids.hpp>

namespace weft::detail {

/// Collective. Throws ArgumentError on all ranks if none has volumes.
void require_some_volumes(MPI_Comm comm, const MeshData& piece);

}  // namespace weft::detail

namespace weft::mpi {

/// One rank's part of a mesh.
struct Piece {
  MeshData data;
  HostVector<GlobalId> ids;  ///< Of each vertex.
};

/// Collective. Rank r reads piece r of a .pvtu file, such as `write_pieces` makes; ranks past the last piece
/// get an empty one. Throws FileError on all ranks if there are more pieces than ranks, or if a piece cannot
/// be read, has no global ids on its points, or has ghost cells.
Piece read_own_piece(const Cpu& cpu, MPI_Comm comm, const std::string& path);

/// Collective. `weft::make_mesh` for a piece, which may have no cells of this kind. Throws ArgumentError on
/// all ranks as that does, and if faces are asked of volumes, whose boundary would include the cuts.
template <class Cell, class T, Layout L = AoS, class Exec>
Mesh<Cell, T, L, typename Exec::Space> make_mesh(const Exec& exec, MPI_Comm comm, const Piece& piece) {
  std::unique_ptr<Mesh<Cell, T, L, typename Exec::Space>> mesh;
  if (!detail::FaceKind<Cell>) detail::require_some_volumes(comm, piece.data);
  all_or_none(comm, [&] {
    const MeshData& data = piece.data;
    const bool has_volumes = data.cells.dimension() == 3;
    if (detail::FaceKind<Cell> && has_volumes)
      throw ArgumentError("make_mesh: the piece has volumes: take the boundary before splitting the mesh");
    mesh = std::make_unique<Mesh<Cell, T, L, typename Exec::Space>>(
        detail::FaceKind<Cell> || has_volumes ? weft::make_mesh<Cell, T, L>(exec, data)
                                              : detail::make_mesh<Cell, T, L>(exec, data.coordinates, {}));
  });
  return std::move(*mesh);
}

}  // namespace weft::mpi
