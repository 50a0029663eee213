#pragma once

// One row of a scaling table, for the ranks that it is started on. docs/mpi.md explains the columns.

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <numbers>
#include <string>
#include <vector>
#include <weft/mpi/mpi.hpp>

namespace scaling {

namespace mpi = weft::mpi;

inline double greatest(double own) {
  MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return own;
}

/// On the slowest rank.
inline double seconds_of(const std::function<void()>& work) {
  MPI_Barrier(MPI_COMM_WORLD);
  const double start = MPI_Wtime();
  work();
  return greatest(MPI_Wtime() - start);
}

/// The median microseconds of each step. They take turns, so that a slow spell of the machine falls on all.
template <class Exec>
std::vector<double> step_times(const Exec& exec, const std::vector<std::function<void()>>& steps) {
  constexpr int rounds = 11, repeats = 5;
  std::vector<std::vector<double>> times(steps.size());
  for (int round = 0; round < rounds; ++round)
    for (std::size_t s = 0; s < steps.size(); ++s) {
      steps[s]();  // so that the caches hold its own data
      exec.synchronize();
      times[s].push_back(seconds_of([&] {
        for (int i = 0; i < repeats; ++i) steps[s]();
        exec.synchronize();
      }));
    }
  std::vector<double> medians;
  for (std::vector<double>& all : times) {
    std::ranges::sort(all);
    medians.push_back(all[rounds / 2] * 1e6 / repeats);
  }
  return medians;
}

/// A rank's stretch of a torus of about `triangles`, made without the rest.
inline mpi::Piece stretch_of_torus(double triangles, std::size_t rank, std::size_t ranks) {
  const auto sides = static_cast<std::size_t>(std::sqrt(triangles / 5));
  const auto segments = static_cast<std::size_t>(triangles / 2 / sides);
  const std::size_t first = segments * rank / ranks, length = segments * (rank + 1) / ranks - first;
  const std::size_t rings = std::min(length + 1, segments);
  const auto vertex = [&](std::size_t i, std::size_t j) -> weft::Index {
    return i % rings * sides + j % sides;
  };
  mpi::Piece piece;
  for (std::size_t i = 0; i < rings; ++i)
    for (std::size_t j = 0; j < sides; ++j) {
      const std::size_t ring = (first + i) % segments;
      const double around = 2 * std::numbers::pi * ring / segments, across = 2 * std::numbers::pi * j / sides;
      const double radius = 1 + 0.4 * std::cos(across);
      for (const double x : {radius * std::cos(around), radius * std::sin(around), 0.4 * std::sin(across)})
        piece.data.coordinates.push_back(x);
      piece.ids.push_back(ring * sides + j);
      if (i == length) continue;
      piece.data.cells.add(weft::CellType::triangle, {vertex(i, j), vertex(i + 1, j), vertex(i + 1, j + 1)});
      piece.data.cells.add(weft::CellType::triangle, {vertex(i, j), vertex(i + 1, j + 1), vertex(i, j + 1)});
    }
  return piece;
}

template <class Exec>
void measure(const Exec& exec, double triangles, int rank, int ranks) {
  const weft::Cpu cpu(1);
  std::unique_ptr<mpi::Migration> moved;
  double repartitioning = 0;
  auto mesh = [&] {
    const mpi::Piece piece = stretch_of_torus(triangles, rank, ranks);
    repartitioning = seconds_of([&] {
      moved = std::make_unique<mpi::Migration>(mpi::repartition(cpu, MPI_COMM_WORLD, weft::view<1>(piece.ids),
                                                                piece.data.points(),
                                                                weft::connectivity(cpu, piece.data)));
    });
    return moved->move_mesh(exec, mpi::make_mesh<weft::Triangle, double>(exec, MPI_COMM_WORLD, piece));
  }();
  const auto make_halo = [&](bool shares_errors) {
    return mpi::Halo(exec, MPI_COMM_WORLD, moved->ids(), {.shares_errors = shares_errors});
  };
  const double finding = seconds_of([&] { make_halo(true); });
  const auto halo = make_halo(true), quiet_halo = make_halo(false);
  moved.reset();

  const weft::Plan local_plan(exec, mesh);
  const mpi::Plan plan(exec, halo, mesh), quiet_plan(exec, quiet_halo, mesh);
  auto normals = weft::array_like(exec, mesh.points());
  auto sums = weft::make_array<double, 5>(exec, normals.size());  // the size of what normals exchange
  const std::vector<double> zeros(5 * sums.size());
  weft::copy(exec, weft::view<5>(zeros), sums);
  const auto move = [&] { weft::translate(exec, mesh.points(), {1e-3, -1e-3, 0}); };
  const auto local_step = [&] { move(), weft::vertex_normals(exec, local_plan, mesh.points(), normals); };
  const std::vector<double> times =
      step_times(exec, {[&] { move(), mpi::vertex_normals(exec, plan, mesh.points(), normals); },
                        [&] { move(), mpi::vertex_normals(exec, quiet_plan, mesh.points(), normals); },
                        local_step, [&] { local_step(), exec.synchronize(), MPI_Barrier(MPI_COMM_WORLD); },
                        [&] { mpi::halo_sum(exec, halo, sums); }});

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const struct mallinfo2 heap = mallinfo2();
  const double neighbours = greatest(halo.neighbours().size()), items = greatest(halo.sent_items());
  const double held = greatest(heap.uordblks + heap.hblkhd), peak = greatest(1024.0 * usage.ru_maxrss);
  if (rank != 0) return;
  std::printf("%d ranks, %.0f triangles, %.0f neighbours, %.0f items from %s memory\n", ranks, triangles,
              neighbours, items, halo.sends_device_memory() ? "device" : "host");
  std::printf(
      "  step %.0f us, without shared errors %.0f, local %.0f, local with a barrier %.0f, exchange %.0f "
      "(%.1f%%)\n",
      times[0], times[1], times[2], times[3], times[4], 100 * times[4] / times[0]);
  std::printf("  repartition %.2f s, halo %.0f ms; heap %.0f MB, peak %.0f MB\n", repartitioning,
              1e3 * finding, held / 1e6, peak / 1e6);
}

template <class Exec>
int run(const Exec& exec, int argc, char** argv) {
  int rank = 0, ranks = 0, status = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  try {
    const double triangles = argc > 1 ? std::stod(argv[1]) : 1e6 * ranks;
    if (argc > 2 || !(triangles >= 1e3 * ranks && triangles <= 1e8 * ranks))
      throw std::invalid_argument(
          "argument: the triangles in all, from 1e3 to 1e8 for each rank; by default 1e6");
    measure(exec, triangles, rank, ranks);
  } catch (const std::exception& error) {
    if (rank == 0) std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  MPI_Finalize();
  return status;
}

}  // namespace scaling
