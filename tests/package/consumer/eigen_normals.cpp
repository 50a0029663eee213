// Normals of a mesh that is held in Eigen matrices.

#include <Eigen/Core>
#include <weft/weft.hpp>

#include "verdict.hpp"

int main() {
  const Eigen::MatrixXd points{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  const Eigen::MatrixXi ids{{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4},
                            {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}};
  Eigen::MatrixXd normals(points.rows(), 3);

  const weft::Cpu cpu;
  const auto faces = weft::triangles(cpu, weft::view<3>(ids), points.rows());
  weft::vertex_normals(cpu, weft::view<3>(points), faces, weft::view<3>(normals));
  return verdict(normals.isApprox(points), "the normals of an octahedron are its points");
}
