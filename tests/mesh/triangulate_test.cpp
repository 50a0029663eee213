#include "mesh/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "support/catch.hpp"

namespace {

using weft::Index;
using Ring = std::vector<weft::Vec3<double>>;

weft::Vec3<double> polar(double radius, double turns) {
  return {radius * std::cos(2 * std::numbers::pi * turns), radius * std::sin(2 * std::numbers::pi * turns),
          0};
}

Ring turned(Ring ring, const weft::Vec3<double>& x_axis) {
  for (auto& p : ring) p = {p[0] * x_axis[0] - p[1] * x_axis[1], p[0] * x_axis[1] + p[1] * x_axis[0], 0};
  return ring;
}

Ring star(int size) {
  std::mt19937 random(size);
  Ring ring;
  for (int k = 0; k < size; ++k)
    ring.push_back(polar(1.0 + static_cast<double>(random() % 100), 1.0 * k / size));
  return ring;
}

Ring spiral(int size) {
  Ring ring;
  for (int k = 0; k < size / 2; ++k) ring.push_back(polar(2 + k / 50.0, k / 50.0));
  for (int k = size / 2; k-- > 0;) ring.push_back(polar(1.5 + k / 50.0, k / 50.0));
  return ring;
}

/// Many of its corners are in line, on both axes.
Ring comb(int size) {
  Ring ring{{0, -1, 0}, {size / 2.0, -1, 0}};
  for (int x = size / 2; x > 0; x -= 2)
    ring.insert(ring.end(), {{x - 0.0, 9, 0}, {x - 1.0, 9, 0}, {x - 1.0, 0, 0}, {x - 2.0, 0, 0}});
  return ring;
}

/// A strip with square holes, each at the end of a bridge. It has a spike of no width, and its first corner
/// comes again at the end.
Ring sieve(int size) {
  Ring ring{{0, 0, 0}};
  for (int hole = 0; hole < size / 7; ++hole) {
    const double x = 3 * hole + 1;
    ring.insert(ring.end(),
                {{x, 0, 0}, {x, 1, 0}, {x, 2, 0}, {x + 1, 2, 0}, {x + 1, 1, 0}, {x, 1, 0}, {x, 0, 0}});
  }
  ring.insert(
      ring.end(),
      {{1.0 * size, 0, 0}, {1.0 * size, 3, 0}, {2, 3, 0}, {2, 5, 0}, {2, 3, 0}, {0, 3, 0}, {0, 0, 0}});
  return ring;
}

/// Grows by one square after another, so it has slits, bridges to holes, and corners that touch.
Ring blob(std::size_t squares, std::mt19937& random) {
  Ring ring{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
  std::set<std::pair<double, double>> taken{{1, 1}};  // twice the centres
  while (taken.size() < squares) {
    const std::size_t k = random() % ring.size();
    const auto a = ring[k], b = ring[(k + 1) % ring.size()];
    const weft::Vec3<double> out{b[1] - a[1], a[0] - b[0], 0}, centre = a + b + out;
    if (taken.emplace(centre[0], centre[1]).second)
      ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(k) + 1, {a + out, b + out});
  }
  return ring;
}

/// Checks that the triangles' edges cancel but for the ring's own. Returns their area, less the ring's.
double overlap_of_triangles(const Ring& ring) {
  std::vector<std::array<Index, 3>> triangles;
  weft::detail::triangulate(ring, triangles);
  REQUIRE(triangles.size() == ring.size() - 2);
  std::map<std::pair<Index, Index>, int> edges;
  const auto add = [&](Index a, Index b) { edges[std::minmax(a, b)] += a < b ? 1 : -1; };
  double covered = 0, area = 0;
  for (const auto& [a, b, c] : triangles) {
    add(a, b);
    add(b, c);
    add(c, a);
    covered += std::abs(cross(ring[b] - ring[a], ring[c] - ring[a])[2]);
  }
  for (Index k = 0; k < ring.size(); ++k) {
    add((k + 1) % ring.size(), k);
    area += cross(ring[k], ring[(k + 1) % ring.size()])[2];
  }
  CHECK(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
  return covered / std::abs(area) - 1;
}

}  // namespace

TEST_CASE("triangles cover a star, a spiral, a comb and a sieve once") {
  const int size = GENERATE(40, 300, 5000);
  const auto turn = GENERATE(weft::Vec3<double>{1, 0, 0}, weft::Vec3<double>{0, 1, 0},
                             weft::Vec3<double>{-1, 0, 0}, weft::Vec3<double>{1, 1, 0}, polar(1, 0.1));
  for (Ring ring : {star(size), spiral(size), comb(size), sieve(size)}) {
    CAPTURE(size, ring.size(), turn[0], turn[1]);
    ring = turned(ring, turn);
    CHECK(std::abs(overlap_of_triangles(ring)) < 1e-9);
    std::ranges::reverse(ring);
    CHECK(std::abs(overlap_of_triangles(ring)) < 1e-9);
  }
}

TEST_CASE("triangles cover a polygon that touches itself once") {
  std::mt19937 random(1);
  for (std::size_t squares = 1; squares < 400; ++squares) {
    CAPTURE(squares);
    const Ring ring = blob(squares, random);
    CHECK(overlap_of_triangles(ring) == 0);
    CHECK(std::abs(overlap_of_triangles(turned(ring, polar(1, 0.0137 * squares)))) < 1e-9);
  }
}

TEST_CASE("the triangles of a polygon that crosses itself still have its edges") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Ring ring = comb(400);
    for (int moved = 0; moved <= trial * trial / 20; ++moved)
      ring[random() % ring.size()] = {static_cast<double>(random() % 20), static_cast<double>(random() % 9),
                                      0};
    CHECK(overlap_of_triangles(ring) > -1e-9);
  }
}

TEST_CASE("a large polygon that crosses itself is refused where cutting it would take long") {
  Ring ring = turned(comb(200000), {0, 1, 0});
  std::swap(ring[10], ring[ring.size() / 2]);
  std::vector<std::array<Index, 3>> triangles;
  CHECK_THROWS_WITH(weft::detail::triangulate(ring, triangles), mentions("crosses itself"));
}
