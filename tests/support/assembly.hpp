#pragma once

// Meshes for the finite-element tests, and their matrices by textbook formulas in Eigen.

#include <vector>
#include <weft/mesh/mesh_data.hpp>

/// The unit square or cube, with `steps` cells along each side. Its inner vertices are moved about.
weft::MeshData uneven_mesh(weft::CellType type, int steps);

bool is_inner(const weft::MeshData& mesh, std::size_t vertex);

struct Assembled {
  std::vector<double> volumes;
  std::vector<double> masses;     // with the coefficient as the density
  std::vector<double> gradients;  // three components
  std::vector<double> product;    // of the stiffness matrix
  std::vector<weft::Index> row_starts;
  std::vector<weft::Index> columns;
};

Assembled assemble(const weft::MeshData& mesh, const std::vector<double>& coefficients,
                   const std::vector<double>& values);
