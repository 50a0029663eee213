#include <algorithm>
#include <weft/io/pieces.hpp>
#include <weft/mpi/piece.hpp>

#include "mpi/communicator.hpp"

namespace weft::mpi {
namespace {

HostVector<GlobalId> global_ids_of(const MeshData& mesh) {
  if (mesh.vertex_count() == 0) return {};
  const auto ids = std::ranges::find(mesh.vertex_attributes, "GlobalIds",
                                     [](const Attribute& attribute) { return attribute.details.usage; });
  if (ids == mesh.vertex_attributes.end()) throw ArgumentError("its points have no GlobalIds");
  return std::visit(
      [&]<class T>(const HostVector<T>& values) {
        if constexpr (std::is_integral_v<T>)
          if (values.size() == mesh.vertex_count()) return detail::to_global_ids(view<1>(values));
        throw ArgumentError("its GlobalIds are not one integer for each point");
        return HostVector<GlobalId>();
      },
      ids->values);
}

/// They would be summed twice.
void require_no_ghost_cells(const MeshData& mesh) {
  const Attribute* marks = find(mesh.cell_attributes, "vtkGhostType");
  for (std::size_t c = 0; marks != nullptr && c < mesh.cells.size(); ++c)
    if (marks->get(c, 0) != 0) throw ArgumentError("it has ghost cells");
}

}  // namespace

Piece read_own_piece(const Cpu& cpu, MPI_Comm comm, const std::string& path) {
  Piece piece;
  all_or_none(comm, [&] {
    const std::vector<std::string> files = piece_files(path);
    const std::size_t rank = detail::rank_in(comm), ranks = detail::rank_count(comm);
    if (files.size() > ranks)
      throw FileError(path + ": its " + std::to_string(files.size()) +
                      " pieces need as many ranks, but there are " + std::to_string(ranks));
    if (rank >= files.size()) return;
    piece.data = read_mesh(cpu, files[rank], {Format::vtu});
    try {
      require_no_ghost_cells(piece.data);
      piece.ids = global_ids_of(piece.data);
    } catch (const ArgumentError& unfit) {
      throw FileError(files[rank] + ": " + unfit.what());
    }
  });
  return piece;
}

}  // namespace weft::mpi

void weft::detail::require_some_volumes(MPI_Comm comm, const MeshData& piece) {
  require_usable(comm);
  int dimension = piece.cells.dimension();
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &dimension, 1, MPI_INT, MPI_MAX, comm));
  if (dimension < 3) throw ArgumentError("make_mesh: no rank has a volume cell");
}
