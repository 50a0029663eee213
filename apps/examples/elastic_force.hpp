#pragma once

#include <cmath>
#include <weft/core/vec.hpp>

/// The force of a linear elastic tetrahedron on its corners.
template <class T>
struct ElasticForce {
  using Vector = weft::Vec3<T>;
  using Corners = weft::Vec<Vector, 4>;

  T lambda;  ///< Lamé's constants.
  T mu;

  WEFT_HD Corners operator()(const Corners& rest, const Corners& displacement) const {
    const Vector a = rest[1] - rest[0];
    const Vector b = rest[2] - rest[0];
    const Vector c = rest[3] - rest[0];
    // The gradients of the shape functions of corners 1 to 3, times six times the volume.
    const Vector g[] = {cross(b, c), cross(c, a), cross(a, b)};
    const T scale = -1 / (6 * std::abs(dot(a, g[0])));

    const Vector moved[] = {displacement[1] - displacement[0], displacement[2] - displacement[0],
                            displacement[3] - displacement[0]};
    Vector gradient[3];
    for (int i = 0; i < 3; ++i) gradient[i] = g[0] * moved[0][i] + g[1] * moved[1][i] + g[2] * moved[2][i];
    const T pressure = lambda * scale * (gradient[0][0] + gradient[1][1] + gradient[2][2]);
    Vector stress[3];
    for (int i = 0; i < 3; ++i) {
      stress[i] = (gradient[i] + Vector{gradient[0][i], gradient[1][i], gradient[2][i]}) * (mu * scale);
      stress[i][i] += pressure;
    }

    const auto on = [&](const Vector& n) {
      return Vector{dot(stress[0], n), dot(stress[1], n), dot(stress[2], n)};
    };
    const Vector f[] = {on(g[0]), on(g[1]), on(g[2])};
    return {Vector{} - f[0] - f[1] - f[2], f[0], f[1], f[2]};
  }
};
