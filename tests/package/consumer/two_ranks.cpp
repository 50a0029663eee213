// A square of two triangles starts on rank 0. After repartitioning, each rank has one, and their diagonal.

#include <algorithm>
#include <vector>
#include <weft/mpi/mpi.hpp>

#include "verdict.hpp"

int main(int argc, char** argv) {
  int rank = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const weft::Cpu cpu(1);
  const weft::MeshData square = rank == 0 ? weft::grid(1, 1) : weft::MeshData();
  const auto ids = rank == 0 ? std::vector{10, 20, 30, 40} : std::vector<int>();
  const auto moved = weft::mpi::repartition(cpu, MPI_COMM_WORLD, weft::view<1>(ids), square.points(),
                                            weft::connectivity(cpu, square));
  const weft::mpi::Halo halo(cpu, MPI_COMM_WORLD, moved.ids());
  std::vector<int> ranks_at(halo.vertex_count(), 1);
  weft::mpi::halo_sum(cpu, halo, weft::view<1>(ranks_at));
  MPI_Finalize();
  std::ranges::sort(ranks_at);
  return verdict(ranks_at == std::vector{1, 2, 2}, "the ranks share the diagonal");
}
