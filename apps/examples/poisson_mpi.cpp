// Poisson's equation as in poisson_matrix_free.cpp, with a piece of the mesh on each rank:
//   mesh_reorder data/beam.msh --parts 4 --split -o beam.pvtu
//   mpirun -n 4 example_poisson_mpi beam.pvtu u 2 left 0 right 1
// Rank r writes its piece, with the solution, to u_r.vtu.

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <weft/mpi/mpi.hpp>

#include "conjugate_gradients.hpp"

namespace mpi = weft::mpi;
using Halo = mpi::Halo<Executor::Space>;

/// Above 0 on the vertices of a group, whose cells may be on only some of the ranks that have such a vertex.
Numbers group_marks(const Executor& exec, const Halo& halo, const weft::MeshData& piece,
                    const std::string& label) {
  std::vector<double> marks(piece.vertex_count(), 0);
  if (std::ranges::count(piece.groups, label, &weft::Group::label) > 0)
    for (const weft::Index v : weft::group_vertices(piece, label)) marks[v] = 1;
  Numbers counts = upload(exec, marks);
  mpi::halo_sum(exec, halo, counts);
  const NumberView count = counts.view();
  if (mpi::owned_sum(exec, halo, [=] WEFT_HD(std::size_t v) { return count[v]; }) == 0)
    throw weft::ArgumentError("the mesh has no group \"" + label + '"');
  return counts;
}

void solve(MPI_Comm comm, const std::vector<std::string>& arguments) {
  if (arguments.size() < 5 || arguments.size() % 2 == 0)
    throw std::invalid_argument("arguments: MESH.pvtu OUTPUT SOURCE GROUP VALUE [GROUP VALUE ...]");
  const Executor exec;
  mpi::Piece piece = mpi::read_own_piece(weft::Cpu(), comm, arguments[0]);
  const Halo halo(exec, comm, weft::view<1>(piece.ids));
  const auto mesh = mpi::make_mesh<weft::Tetrahedron, double>(exec, comm, piece);
  const weft::CellPlan plan(exec, mesh);

  const std::size_t size = halo.vertex_count();
  Numbers memory[] = {{exec, size}, {exec, size}, {exec, size}};
  const NumberView u = memory[0].view(), is_free = memory[1].view(), load = memory[2].view();
  mpi::lumped_mass(exec, halo, plan, mesh.points(), load);
  const double source = std::stod(arguments[2]);
  weft::for_each(exec, size, [=] WEFT_HD(std::size_t v) {
    u[v] = 0;
    is_free[v] = load[v] > 0 ? 1 : 0;
    load[v] *= source;
  });
  for (std::size_t i = 3; i < arguments.size(); i += 2) {
    Numbers marks = group_marks(exec, halo, piece.data, arguments[i]);
    const NumberView mark = marks.view();
    const double given = std::stod(arguments[i + 1]);
    weft::for_each(exec, size, [=] WEFT_HD(std::size_t v) {
      if (mark[v] == 0) return;
      u[v] = given;
      is_free[v] = 0;
    });
  }

  const auto multiply = [&](NumberView x, NumberView y) {
    mpi::apply_stiffness(exec, halo, plan, mesh.points(), x, y);
  };
  const auto dot = [&](NumberView x, NumberView y) {
    return mpi::owned_sum(exec, halo, [=] WEFT_HD(std::size_t v) { return x[v] * y[v]; });
  };
  const int iterations = conjugate_gradients(exec, multiply, dot, is_free, load, u);
  if (halo.rank() == 0) std::printf("%d iterations\n", iterations);

  mpi::all_or_none(comm, [&] {
    piece.data.vertex_attributes.emplace_back("u", download(exec, u));
    const std::string path = arguments[1] + '_' + std::to_string(halo.rank()) + ".vtu";
    if (std::error_code missing; std::filesystem::equivalent(path, piece.data.origin.path, missing))
      throw std::invalid_argument(path + " is a piece of the mesh: choose another name for the output");
    for (const std::string& loss : weft::write_mesh(path, piece.data))
      std::fprintf(stderr, "%s\n", loss.c_str());
  });
}

int main(int argc, char** argv) {
  int threads = 0, rank = 0, status = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threads);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  try {
    solve(MPI_COMM_WORLD, {argv + 1, argv + argc});
  } catch (const std::exception& error) {  // bad arguments and files throw on all ranks
    if (rank == 0) std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  MPI_Finalize();
  return status;
}
