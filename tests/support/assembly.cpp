#include "support/assembly.hpp"

#include <Eigen/LU>
#include <Eigen/SparseCore>
#include <cmath>
#include <random>
#include <weft/mesh/generate.hpp>

using Eigen::MatrixXd;
using Eigen::VectorXd;
using weft::CellType;

namespace {

struct Sample {
  double weight;
  VectorXd shape;
  MatrixXd derivatives;  // a row for each reference axis
};

Sample simplex_sample(int axes) {
  Sample sample{axes == 2 ? 1.0 / 2 : 1.0 / 6, VectorXd::Constant(axes + 1, 1.0 / (axes + 1)),
                MatrixXd::Zero(axes, axes + 1)};
  for (int axis = 0; axis < axes; ++axis) {
    sample.derivatives(axis, 0) = -1;
    sample.derivatives(axis, axis + 1) = 1;
  }
  return sample;
}

/// On the cube from -1 to 1.
std::vector<Sample> cube_samples(int axes) {
  const int signs[8][3] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                           {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};
  const int corners = 1 << axes;
  std::vector<Sample> samples(corners, {1, VectorXd::Ones(corners), MatrixXd::Ones(axes, corners)});
  for (int q = 0; q < corners; ++q)
    for (int k = 0; k < corners; ++k)
      for (int axis = 0; axis < axes; ++axis) {
        const double along = (1 + signs[k][axis] * signs[q][axis] / std::sqrt(3.0)) / 2;
        samples[q].shape(k) *= along;
        for (int row = 0; row < axes; ++row)
          samples[q].derivatives(row, k) *= row == axis ? signs[k][axis] / 2.0 : along;
      }
  return samples;
}

}  // namespace

bool is_inner(const weft::MeshData& mesh, std::size_t vertex) {
  for (int axis = 0; axis < mesh.cells.dimension(); ++axis)
    if (std::abs(mesh.coordinates[3 * vertex + axis] - 0.5) > 0.499) return false;
  return true;
}

weft::MeshData uneven_mesh(CellType type, int steps) {
  const int axes = weft::dimension_of(type);
  weft::MeshData mesh = axes == 2 ? weft::grid(steps, steps, type) : weft::box(steps, steps, steps, type);
  std::mt19937 random(steps);
  for (std::size_t v = 0; v < mesh.vertex_count(); ++v)
    for (int axis = 0; axis < axes && is_inner(mesh, v); ++axis)
      mesh.coordinates[3 * v + axis] += (random() % 65 / 256.0 - 0.125) / steps;
  for (double& x : mesh.coordinates) x = static_cast<float>(x);
  return mesh;
}

Assembled assemble(const weft::MeshData& mesh, const std::vector<double>& coefficients,
                   const std::vector<double>& values) {
  const int axes = mesh.cells.dimension();
  const int corners = mesh.cells[0].size();
  const int size = mesh.vertex_count();
  const auto samples = corners == axes + 1 ? std::vector{simplex_sample(axes)} : cube_samples(axes);
  Assembled all{std::vector<double>(mesh.cells.size()),
                std::vector<double>(size),
                std::vector<double>(3UL * size),
                {},
                {},
                {}};
  std::vector<double> weights(size);
  std::vector<Eigen::Triplet<double>> entries;
  for (std::size_t c = 0; c < mesh.cells.size(); ++c) {
    const auto cell = mesh.cells[c];
    MatrixXd x(corners, 3);
    VectorXd u(corners);
    for (int k = 0; k < corners; ++k) {
      x.row(k) = Eigen::RowVector3d(&mesh.coordinates[3UL * cell[k]]);
      u(k) = values[cell[k]];
    }
    for (const Sample& sample : samples) {
      const MatrixXd jacobian = sample.derivatives.lazyProduct(x);
      const Eigen::FullPivLU<MatrixXd> metric(jacobian.lazyProduct(jacobian.transpose()));
      const MatrixXd gradients = jacobian.transpose().lazyProduct(MatrixXd(metric.solve(sample.derivatives)));
      const double volume = sample.weight * std::sqrt(metric.determinant());
      all.volumes[c] += volume;
      for (int k = 0; k < corners; ++k) {
        const double share = volume * sample.shape(k);
        weights[cell[k]] += share;
        all.masses[cell[k]] += coefficients[c] * share;
        for (int i = 0; i < 3; ++i) all.gradients[3 * cell[k] + i] += share * gradients.row(i).dot(u);
        for (int j = 0; j < corners; ++j)
          entries.emplace_back(cell[k], cell[j],
                               coefficients[c] * volume * gradients.col(k).dot(gradients.col(j)));
      }
    }
  }
  for (int i = 0; i < 3 * size; ++i) all.gradients[i] /= weights[i / 3];

  Eigen::SparseMatrix<double, Eigen::RowMajor> matrix(size, size);
  matrix.setFromTriplets(entries.begin(), entries.end());
  const VectorXd product = matrix * Eigen::Map<const VectorXd>(values.data(), size);
  all.product.assign(product.begin(), product.end());
  all.row_starts.assign(matrix.outerIndexPtr(), matrix.outerIndexPtr() + size + 1);
  all.columns.assign(matrix.innerIndexPtr(), matrix.innerIndexPtr() + matrix.nonZeros());
  return all;
}
