// Poisson's equation on a Gmsh file, with no matrix:
//   example_poisson_matrix_free_gpu data/beam.msh u.vtu 2 left 0 right 1

#include "conjugate_gradients.hpp"
#include "poisson_problem.hpp"

int main(int argc, char** argv) try {
  PoissonProblem problem({argv, argv + argc});
  const Executor exec;
  const auto mesh = weft::make_mesh<weft::Tetrahedron, double>(exec, problem.data);
  const weft::CellPlan plan(exec, mesh);

  Numbers u = upload(exec, problem.given);
  Numbers is_free = upload(exec, problem.is_free);
  Numbers load(exec, u.size());
  const Numbers source = upload(exec, std::vector(plan.cell_count(), problem.source));
  weft::lumped_mass(exec, plan, mesh.points(), weft::per_cell(source), load);

  const auto multiply = [&](NumberView x, NumberView y) {
    weft::apply_stiffness(exec, plan, mesh.points(), x, y);
  };
  const auto dot = [&](NumberView x, NumberView y) {
    return weft::sum<double>(exec, x.size(), [=] WEFT_HD(std::size_t v) { return x[v] * y[v]; });
  };
  std::printf("%d iterations\n",
              conjugate_gradients(exec, multiply, dot, is_free.view(), load.view(), u.view()));
  problem.write(download(exec, u));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
