// Poisson's equation on a Gmsh file, with a matrix in Eigen:
//   example_poisson data/beam.msh u.vtu 2 left 0 right 1

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/LU>
#include <weft/interop/eigen.hpp>

#include "poisson_problem.hpp"

int main(int argc, char** argv) try {
  PoissonProblem problem({argv, argv + argc});
  const weft::Cpu cpu;
  const auto mesh = weft::make_mesh<weft::Tetrahedron, double>(cpu, problem.data);

  auto matrix = weft::to_eigen(weft::sparsity_pattern(cpu, weft::connectivity(cpu, mesh)));
  Eigen::VectorXd load(matrix.rows());
  weft::lumped_mass(cpu, weft::CellPlan(cpu, mesh), mesh.points(), weft::view<1>(load));
  load *= problem.source;

  for (std::size_t c = 0; c < mesh.corners().size(); ++c) {
    const auto cell = mesh.corners().load(c);
    Eigen::Matrix4d corners = Eigen::Matrix4d::Ones();
    for (int i = 0; i < 12; ++i) corners(i / 3, i % 3) = mesh.points()(cell[i / 3], i % 3);
    const Eigen::Matrix<double, 3, 4> gradients = corners.inverse().topRows<3>();
    const Eigen::Matrix4d stiffness = gradients.transpose() * gradients * std::abs(corners.determinant()) / 6;
    for (int i = 0; i < 4; ++i)
      for (int j = 0; j < 4; ++j) {
        matrix.coeffRef(cell[i], cell[j]) +=
            stiffness(i, j) * problem.is_free[cell[i]] * problem.is_free[cell[j]];
        load(cell[i]) -= stiffness(i, j) * problem.given[cell[j]];
      }
  }
  for (Eigen::Index v = 0; v < matrix.rows(); ++v) {
    if (problem.is_free[v] != 0) continue;
    matrix.coeffRef(v, v) = 1;
    load(v) = problem.given[v];
  }

  Eigen::ConjugateGradient<Eigen::SparseMatrix<double>, Eigen::Lower | Eigen::Upper> solver(matrix);
  const Eigen::VectorXd u = solver.setTolerance(1e-10).solve(load);
  if (solver.info() != Eigen::Success) throw std::runtime_error("conjugate gradients did not converge");
  std::printf("%ld iterations\n", solver.iterations());
  problem.write({u.begin(), u.end()});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
