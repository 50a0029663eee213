#pragma once

// Meshes for the kernel tests, and their normals by textbook formulas that share no code with the library.

#include <cstddef>
#include <vector>
#include <weft/core/config.hpp>
#include <weft/ops/normals.hpp>

struct TestSurface {
  std::vector<double> coordinates;  // all exact in float
  std::vector<weft::Index> corners;
  std::vector<weft::Index> offsets{0};

  std::size_t vertex_count() const { return coordinates.size() / 3; }
  std::size_t face_count() const { return offsets.size() - 1; }
  weft::Index add_vertex(double x, double y, double z);
  void add_face(const std::vector<weft::Index>& ids);
  void append(const TestSurface& other);
};

/// An open, bumpy sheet of squares: quads, or triangles with random diagonals.
TestSurface sheet(int columns, int rows, bool quads = false);
/// A cone whose tip, vertex 0, has this valence.
TestSurface cone(int valence);
/// Faces of 3 to `most_corners` random vertices: non-manifold, with repeated indices and unused vertices.
TestSurface soup(int vertices, int faces, int most_corners, unsigned seed);
/// Six quads, with corners at 0 and 1.
TestSurface cube();
TestSurface shuffled(const TestSurface& surface, unsigned seed);
/// Every face, and then every face reversed.
TestSurface two_sided(const TestSurface& surface);

std::vector<double> expected_face_normals(const TestSurface& surface);
std::vector<double> expected_face_areas(const TestSurface& surface);
std::vector<double> expected_vertex_normals(const TestSurface& surface, weft::Weight weight);
