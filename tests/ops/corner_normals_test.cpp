#include <numbers>

#include "executor.hpp"
#include "support/catch.hpp"
#include "support/loaded.hpp"

using weft::Weight;

namespace {

constexpr double degree = std::numbers::pi / 180;

std::vector<double> at_corners(const TestSurface& surface, const std::vector<double>& normals,
                               bool of_faces) {
  std::vector<double> spread;
  for (std::size_t f = 0; f < surface.face_count(); ++f)
    for (std::size_t k = surface.offsets[f]; k < surface.offsets[f + 1]; ++k)
      for (int c = 0; c < 3; ++c) spread.push_back(normals[3 * (of_faces ? f : surface.corners[k]) + c]);
  return spread;
}

}  // namespace

TEMPLATE_TEST_CASE("a cube is sharp below 90 degrees, and smooth from there on", "", float, double) {
  const auto mesh = load<TestType>(executor(), cube());
  CHECK(error_of(mesh.corner_normals(89 * degree, Weight::area),
                 at_corners(cube(), expected_face_normals(cube()), true)) == 0);
  CHECK(error_of(mesh.corner_normals(90 * degree, Weight::area),
                 at_corners(cube(), expected_vertex_normals(cube(), Weight::area), false)) <= 2);
}

TEST_CASE("without creases, corners have the bits of their vertex") {
  const TestSurface surface = shuffled(sheet(40, 30, GENERATE(false, true)), 1);
  const auto mesh = load<double>(executor(), surface);
  for (const Weight weight : all_weights)
    CHECK(same_bits(mesh.corner_normals(4, weight), at_corners(surface, mesh.vertex_normals(weight), false)));
}

TEST_CASE("a cone's side stays smooth where its base is split off") {
  const int valence = GENERATE(14, 24, 700);
  const TestSurface side = cone(valence);
  TestSurface closed = side;
  std::vector<weft::Index> base = counting<weft::Index>(valence);
  closed.add_face({base.rbegin(), base.rend()});
  std::vector<double> expected = at_corners(side, expected_vertex_normals(side, Weight::angle), false);
  for (int k = 0; k < valence; ++k) expected.insert(expected.end(), {0, 0, -1});
  CHECK(error_of(load<double>(executor(), closed).corner_normals(30 * degree, Weight::angle), expected) <=
        valence);
}

TEST_CASE("long stars are split like short ones") {
  const int valence = GENERATE(20, 1000);
  TestSurface surface;
  for (int i = GENERATE(1, 100); i > 0; --i) surface.append(cone(valence));
  const auto mesh = load<double>(executor(), surface);
  CHECK(error_of(mesh.corner_normals(1e-4, Weight::area),
                 at_corners(surface, expected_face_normals(surface), true)) <= valence);
  CHECK(same_bits(mesh.corner_normals(1, Weight::area),
                  at_corners(surface, mesh.vertex_normals(Weight::area), false)));
}

TEST_CASE("a face with no area borrows a normal, and does not smooth a sharp edge") {
  TestSurface surface = cube();
  std::vector<double> expected = at_corners(surface, expected_face_normals(surface), true);
  surface.add_face({0, 4, 4});
  for (int k = 0; k < 3; ++k) expected.insert(expected.end(), {-1, 0, 0});
  CHECK(error_of(load<double>(executor(), surface).corner_normals(30 * degree, Weight::area), expected) == 0);
}

TEST_CASE("a crease angle below zero is refused") {
  CHECK_THROWS_WITH(load<float>(executor(), cube()).corner_normals(GENERATE(-1.0, NAN), Weight::area),
                    mentions("crease angle"));
}
