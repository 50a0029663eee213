#pragma once

// The right answers for sampled items, in double, from points rounded to T.

#include <cmath>

#include "study.hpp"

class Expected {
 public:
  Expected(const StudyMesh& mesh, bool in_float) : mesh_(mesh), in_float_(in_float) {}

  weft::Vec3<double> point(std::size_t v) const {
    const weft::Vec3<double> exact = weft::view<3>(mesh_.coordinates).load(v);
    return in_float_ ? weft::vec_cast<double>(weft::vec_cast<float>(exact)) : exact;
  }

  /// Whether `normal` is that of the sum of these faces. Any will do if rounding decides its direction.
  bool is_normal(const weft::Vec3<double>& normal, std::span<const weft::Index> faces) const {
    weft::Vec3<double> sum{};
    double bulk = 0;
    for (const std::size_t f : faces) {
      const weft::Vec3<double> origin = point(mesh_.corners[3 * f]);
      const weft::Vec3<double> a = point(mesh_.corners[3 * f + 1]) - origin;
      const weft::Vec3<double> b = point(mesh_.corners[3 * f + 2]) - origin;
      sum = sum + cross(a, b);
      bulk += dot(a, a) + dot(b, b);
    }
    const double length = std::sqrt(dot(sum, sum));
    const weft::Vec3<double> error = normal - sum * (1 / length);
    return length <= 1e-3 * bulk || dot(error, error) < 1e-6;
  }

 private:
  const StudyMesh& mesh_;
  bool in_float_;
};
