#pragma once

// Dense Eigen matrices need none of this: `weft::view` takes them as they are.

#include <Eigen/SparseCore>
#include <algorithm>
#include <limits>
#include <weft/topology/sparsity.hpp>

namespace weft {

/// A compressed matrix with a stored zero at each place of a symmetric `pattern`, so that `coeffRef` never
/// allocates. Throws ArgumentError if it is not square, or if there are more entries than the matrix's index
/// type can count.
template <class Matrix = Eigen::SparseMatrix<double>>
Matrix to_eigen(const Adjacency& pattern) {
  detail::require_at_most("entries in an Eigen matrix", pattern.entries().size(),
                          std::numeric_limits<typename Matrix::StorageIndex>::max());
  if (std::ranges::any_of(pattern.entries(), [&](Index column) { return column >= pattern.size(); }))
    throw ArgumentError("to_eigen: the pattern is not square");
  const auto size = static_cast<Eigen::Index>(pattern.size());
  Matrix matrix(size, size);
  matrix.resizeNonZeros(static_cast<Eigen::Index>(pattern.entries().size()));
  std::ranges::copy(pattern.offsets(), matrix.outerIndexPtr());
  std::ranges::copy(pattern.entries(), matrix.innerIndexPtr());
  std::fill_n(matrix.valuePtr(), pattern.entries().size(), 0);
  return matrix;
}

}  // namespace weft
