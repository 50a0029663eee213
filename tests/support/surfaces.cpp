#include "support/surfaces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <set>

using weft::Index;

Index TestSurface::add_vertex(double x, double y, double z) {
  for (const double value : {x, y, z}) coordinates.push_back(std::round(value * 0x1p14) * 0x1p-14);
  return vertex_count() - 1;
}

void TestSurface::add_face(const std::vector<Index>& ids) {
  corners.insert(corners.end(), ids.begin(), ids.end());
  offsets.push_back(corners.size());
}

namespace {

std::vector<Index> face_ids(const TestSurface& surface, std::size_t f) {
  return {surface.corners.begin() + surface.offsets[f], surface.corners.begin() + surface.offsets[f + 1]};
}

double between_0_and_1(std::mt19937& random) { return static_cast<double>(random()) * 0x1p-32; }

std::vector<Index> permutation(std::size_t count, std::mt19937& random) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random() % i]);
  return order;
}

using Exact = std::array<long double, 3>;

Exact point(const TestSurface& surface, Index v) {
  return {surface.coordinates[3 * v], surface.coordinates[3 * v + 1], surface.coordinates[3 * v + 2]};
}

long double length(const Exact& v) { return std::hypot(v[0], v[1], v[2]); }

Exact newell(const TestSurface& surface, const std::vector<Index>& ids) {
  Exact sum{};
  for (std::size_t k = 0; k < ids.size(); ++k) {
    const Exact p = point(surface, ids[k]);
    const Exact q = point(surface, ids[(k + 1) % ids.size()]);
    for (int c = 0; c < 3; ++c)
      sum[c] += (p[(c + 1) % 3] - q[(c + 1) % 3]) * (p[(c + 2) % 3] + q[(c + 2) % 3]);
  }
  return sum;
}

/// The inner angle at corner `k`, in a face that repeats no index in a row.
long double inner_angle(const TestSurface& surface, const std::vector<Index>& ids, std::size_t k,
                        const Exact& normal) {
  const std::vector<Index> wedge{ids[(k + ids.size() - 1) % ids.size()], ids[k], ids[(k + 1) % ids.size()]};
  const Exact turn = newell(surface, wedge);
  long double cosine = 0;
  for (int c = 0; c < 3; ++c)
    cosine += (point(surface, wedge[0])[c] - point(surface, wedge[1])[c]) *
              (point(surface, wedge[2])[c] - point(surface, wedge[1])[c]);
  const long double angle = std::atan2(length(turn), cosine);
  return std::inner_product(turn.begin(), turn.end(), normal.begin(), 0.0L) < 0
             ? 2 * std::numbers::pi_v<long double> - angle
             : angle;
}

void append_unit(std::vector<double>& out, const Exact& v) {
  for (const long double value : v)
    out.push_back(length(v) > 1e-15 ? static_cast<double>(value / length(v)) : 0);
}

}  // namespace

void TestSurface::append(const TestSurface& other) {
  for (std::size_t f = 0; f < other.face_count(); ++f) {
    std::vector<Index> ids = face_ids(other, f);
    for (Index& id : ids) id += vertex_count();
    add_face(ids);
  }
  coordinates.insert(coordinates.end(), other.coordinates.begin(), other.coordinates.end());
}

TestSurface sheet(int columns, int rows, bool quads) {
  std::mt19937 random(1);
  TestSurface surface;
  for (int y = 0; y <= rows; ++y)
    for (int x = 0; x <= columns; ++x) surface.add_vertex(x / 4.0, y / 4.0, between_0_and_1(random) / 8);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const Index a = y * (columns + 1) + x;
      std::vector<Index> ids{a, a + 1, a + columns + 2, a + columns + 1};
      std::rotate(ids.begin(), ids.begin() + random() % 4, ids.end());
      surface.add_face({ids.begin(), ids.end() - (quads ? 0 : 1)});
      if (!quads) surface.add_face({ids[0], ids[2], ids[3]});
    }
  }
  return surface;
}

TestSurface cone(int valence) {
  TestSurface surface;
  const double radius = 1 + valence / 200.0;
  surface.add_vertex(radius / 4, 0, radius / 2);
  for (int k = 0; k < valence; ++k) {
    const double angle = 2 * std::numbers::pi * k / valence;
    surface.add_face({surface.add_vertex(radius * std::cos(angle), radius * std::sin(angle), 0),
                      static_cast<Index>(1 + (k + 1) % valence), 0});
  }
  return surface;
}

TestSurface soup(int vertices, int faces, int most_corners, unsigned seed) {
  std::mt19937 random(seed);
  TestSurface surface;
  for (int v = 0; v < vertices; ++v) {
    const std::array at{between_0_and_1(random), between_0_and_1(random), between_0_and_1(random)};
    surface.add_vertex(at[0], at[1], at[2]);
  }
  for (int f = 0; f < faces; ++f) {
    std::vector<Index> ids(3 + random() % (most_corners - 2));
    for (Index& id : ids) id = random() % vertices;
    if (f % 7 == 0) ids[1] = ids[0];
    surface.add_face(ids);
  }
  return surface;
}

TestSurface cube() {
  TestSurface surface;
  for (int v = 0; v < 8; ++v) surface.add_vertex(v & 1, v >> 1 & 1, v >> 2);
  for (const std::vector<Index>& ids :
       {std::vector<Index>{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}})
    surface.add_face(ids);
  return surface;
}

TestSurface shuffled(const TestSurface& surface, unsigned seed) {
  std::mt19937 random(seed);
  const std::vector<Index> new_of_old = permutation(surface.vertex_count(), random);
  TestSurface result;
  result.coordinates.resize(surface.coordinates.size());
  for (std::size_t i = 0; i < surface.coordinates.size(); ++i)
    result.coordinates[3 * new_of_old[i / 3] + i % 3] = surface.coordinates[i];
  for (const Index f : permutation(surface.face_count(), random)) {
    std::vector<Index> ids = face_ids(surface, f);
    for (Index& id : ids) id = new_of_old[id];
    result.add_face(ids);
  }
  return result;
}

TestSurface two_sided(const TestSurface& surface) {
  TestSurface result = surface;
  for (std::size_t f = 0; f < surface.face_count(); ++f) {
    const std::vector<Index> ids = face_ids(surface, f);
    result.add_face({ids.rbegin(), ids.rend()});
  }
  return result;
}

std::vector<double> expected_face_normals(const TestSurface& surface) {
  std::vector<double> normals;
  for (std::size_t f = 0; f < surface.face_count(); ++f)
    append_unit(normals, newell(surface, face_ids(surface, f)));
  return normals;
}

std::vector<double> expected_face_areas(const TestSurface& surface) {
  std::vector<double> areas(surface.face_count());
  for (std::size_t f = 0; f < areas.size(); ++f)
    areas[f] = static_cast<double>(length(newell(surface, face_ids(surface, f))) / 2);
  return areas;
}

std::vector<double> expected_vertex_normals(const TestSurface& surface, weft::Weight weight) {
  std::vector<Exact> sums(surface.vertex_count());
  for (std::size_t f = 0; f < surface.face_count(); ++f) {
    std::vector<Index> ids = face_ids(surface, f);
    const Exact vector = newell(surface, ids);
    if (length(vector) == 0) continue;
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    if (ids.front() == ids.back()) ids.pop_back();
    std::set<Index> seen;
    for (std::size_t k = 0; k < ids.size(); ++k) {
      if (!seen.insert(ids[k]).second && weight != weft::Weight::angle) continue;
      long double factor = weight == weft::Weight::area ? 1 : 1 / length(vector);
      if (weight == weft::Weight::angle) factor *= inner_angle(surface, ids, k, vector);
      for (int c = 0; c < 3; ++c) sums[ids[k]][c] += factor * vector[c];
    }
  }
  std::vector<double> normals;
  for (const Exact& sum : sums) append_unit(normals, sum);
  return normals;
}
