#include <future>
#include <weft/ops/fem.hpp>
#include <weft/ops/permute.hpp>
#include <weft/reorder/curves.hpp>

#include "executor.hpp"
#include "support/catch.hpp"
#include "support/loaded.hpp"

namespace {

/// One mesh and its plans, and work on them that allocates, waits and runs in parallel.
struct Shared {
  Loaded<float, Exec> mesh = load<float>(executor(), shuffled(sheet(150, 120), 1));
  weft::Plan<Exec::Space> plan{executor(), mesh.points, mesh.faces};
  weft::CellPlan<weft::Triangle, Exec::Space> cells{executor(), mesh.points, mesh.triangles};

  std::vector<float> results(const Exec& exec) const {
    auto all = poisoned<float, 7>(exec, mesh.points.size());
    weft::vertex_normals(exec, plan, mesh.points, weft::components<0, 3>(all));
    weft::vertex_normals(exec, mesh.points, mesh.faces, weft::components<3, 3>(all));
    weft::lumped_mass(exec, cells, mesh.points, weft::components<6, 1>(all));
    weft::permute(exec, weft::hilbert_order(exec, mesh.points), all);
    return download(exec, all);
  }
};

}  // namespace

TEST_CASE("several threads use one plan at once, each with its own executor") {
  const Shared shared;
  const std::vector<float> expected = shared.results(executor());
  std::vector<std::future<bool>> threads(4);
  for (auto& thread : threads)
    thread = std::async(std::launch::async, [&] {
      bool same = true;
      for (int round = 0; round < 3; ++round)
        same &= same_bits(shared.results(executor_of_this_thread()), expected);
      return same;
    });
  for (auto& thread : threads) CHECK(thread.get());
}

TEST_CASE("calls work inside the caller's OpenMP region") {
  const Shared shared;
  const std::vector<float> expected = shared.results(executor());
  int right = 0;
#pragma omp parallel num_threads(3) reduction(+ : right)
  right += same_bits(shared.results(executor_of_this_thread()), expected) ? 1 : 0;
  CHECK(right == 3);
}
