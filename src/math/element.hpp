#pragma once

// Linear elements. A reference cell has `samples` quadrature points of equal `weight`, and at each:
//  - `shape(q, k)`, the function of corner k;
//  - `derivatives(q, values)` of the interpolated values along the reference axes;
//  - `spread(q, flux)`, the transpose of that.

#include <cmath>
#include <weft/topology/cell_kinds.hpp>

#include "math/number.hpp"

namespace weft::detail {

template <class T, int Axes>
struct Simplex {
  static constexpr int axes = Axes;
  static constexpr int corners = Axes + 1;
  static constexpr int samples = 1;
  static constexpr T weight = Axes == 2 ? T{1} / 2 : T{1} / 6;

  WEFT_HD static T shape(int /*q*/, int /*k*/) { return T{1} / corners; }

  template <class Value>
  WEFT_HD static Vec<Value, Axes> derivatives(int /*q*/, const Vec<Value, corners>& values) {
    Vec<Value, Axes> along;
    WEFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis) along[axis] = values[axis + 1] - values[0];
    return along;
  }

  WEFT_HD static Vec<T, corners> spread(int /*q*/, const Vec<T, Axes>& flux) {
    Vec<T, corners> given{-flux[0], flux[0]};
    WEFT_UNROLL
    for (int axis = 1; axis < Axes; ++axis) {
      given[axis + 1] = flux[axis];
      given[0] -= flux[axis];
    }
    return given;
  }
};

/// The unit square or cube. A place has one bit for each axis, and Gauss point q is nearest to place q.
template <class T, int Axes>
struct Cube {
  static constexpr int axes = Axes;
  static constexpr int corners = 1 << Axes;
  static constexpr int samples = corners;
  static constexpr T weight = T{1} / samples;

  /// The corner at a place, and the place of a corner: they go round each face.
  WEFT_HD static constexpr int swapped(int number) { return number ^ (number >> 1 & 1); }

  /// The product of the shape functions along all axes but `skipped`.
  WEFT_HD static constexpr T factor(int q, int place, int skipped = -1) {
    constexpr double near = 0.78867513459481288;  // (1 + 1 / √3) / 2
    double product = 1;
    WEFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
      if (axis != skipped) product *= ((q ^ place) >> axis & 1) == 0 ? near : 1 - near;
    return static_cast<T>(product);
  }

  WEFT_HD static T shape(int q, int k) { return factor(q, swapped(k)); }

  /// Calls `visit(axis, from, to, factor, is_first)` for each edge.
  template <class Visit>
  WEFT_HD static void for_each_edge(int q, const Visit& visit) {
    WEFT_UNROLL
    for (int i = 0; i < Axes * corners; ++i) {
      const int axis = i / corners;
      const int place = i % corners;
      if ((place >> axis & 1) == 0)
        visit(axis, swapped(place), swapped(place | 1 << axis), factor(q, place, axis), place == 0);
    }
  }

  template <class Value>
  WEFT_HD static Vec<Value, Axes> derivatives(int q, const Vec<Value, corners>& values) {
    Vec<Value, Axes> along{};
    for_each_edge(q, [&](int axis, int from, int to, T share, bool is_first) {
      const Value step = (values[to] - values[from]) * share;
      along[axis] = is_first ? step : along[axis] + step;
    });
    return along;
  }

  WEFT_HD static Vec<T, corners> spread(int q, const Vec<T, Axes>& flux) {
    Vec<T, corners> given{};
    for_each_edge(q, [&](int axis, int from, int to, T share, bool /*is_first*/) {
      const T step = flux[axis] * share;
      given[from] = axis == 0 ? -step : given[from] - step;
      given[to] = axis == 0 ? step : given[to] + step;
    });
    return given;
  }
};

template <class T, class Cell>
using ReferenceCell =
    std::conditional_t<std::is_same_v<Cell, Triangle> || std::is_same_v<Cell, Tetrahedron>,
                       Simplex<T, Cell::corners - 1>, Cube<T, std::is_same_v<Cell, Quad> ? 2 : 3>>;

/// 1 / x, or 0 for 0. Without a branch round the division, loops that use it vectorise.
template <class T>
WEFT_HD T inverse_or_zero(T x) {
  return static_cast<T>(x != 0) / (x + static_cast<T>(x == 0));
}

/// The map from the reference cell at one point. Its gradient along axis i is `duals[i] / determinant`.
template <class T, int Axes>
struct Jacobian {
  Vec<Vec3<T>, Axes> duals;
  T determinant;

  WEFT_HD explicit Jacobian(const Vec<Vec3<T>, Axes>& tangents) {
    const Vec3<T> normal = cross(tangents[0], tangents[1]);
    Vec3<T> third;
    if constexpr (Axes == 3) {
      third = tangents[2];
      determinant = dot(normal, third);
      duals[2] = normal;
    } else {
      determinant = std::sqrt(dot(normal, normal));
      third = normal * inverse_or_zero(determinant);
    }
    duals[0] = cross(tangents[1], third);
    duals[1] = cross(third, tangents[0]);
  }

  WEFT_HD T volume() const { return std::abs(determinant); }
  WEFT_HD Vec3<T> combine(const Vec<T, Axes>& factors) const {
    Vec3<T> sum = duals[0] * factors[0];
    WEFT_UNROLL
    for (int axis = 1; axis < Axes; ++axis) sum = sum + duals[axis] * factors[axis];
    return sum;
  }
};

template <class T, class Cell>
struct LinearElement {
  using Reference = ReferenceCell<T, Cell>;
  static constexpr int axes = Reference::axes;
  using Points = Vec<Vec3<T>, Cell::corners>;
  using Numbers = Vec<T, Cell::corners>;

  /// The sum of `term(q, jacobian)` over the quadrature points.
  template <class Term>
  WEFT_HD static auto integrate(const Points& points, const Term& term) {
    const auto at = [&](int q) { return term(q, Jacobian<T, axes>(Reference::derivatives(q, points))); };
    auto sum = at(0);
    WEFT_UNROLL
    for (int q = 1; q < Reference::samples; ++q) sum = sum + at(q);
    return sum;
  }

  /// `value` times each corner's shape function.
  template <class Value>
  WEFT_HD static Vec<Value, Cell::corners> share_out(int q, const Value& value) {
    Vec<Value, Cell::corners> given;
    WEFT_UNROLL
    for (int k = 0; k < Cell::corners; ++k) given[k] = value * (Reference::shape(q, k) * Reference::weight);
    return given;
  }

  WEFT_HD static T volume(const Points& points) {
    return integrate(points, [](int /*q*/, const auto& map) { return map.volume(); }) * Reference::weight;
  }

  struct Mass {
    WEFT_HD Numbers operator()(const Points& points, T density) const {
      return integrate(points, [&](int q, const auto& map) { return share_out(q, map.volume() * density); });
    }
  };

  /// The gradient times a corner's mass, and then that mass.
  struct WeightedGradient {
    WEFT_HD Vec<Vec<T, 4>, Cell::corners> operator()(const Points& points, const Numbers& values) const {
      return integrate(points, [&](int q, const auto& map) {
        const T sign = static_cast<T>(map.determinant > 0) - static_cast<T>(map.determinant < 0);
        const Vec3<T> gradient = map.combine(Reference::derivatives(q, values) * sign);
        return share_out(q, Vec<T, 4>{gradient[0], gradient[1], gradient[2], map.volume()});
      });
    }
  };

  struct Stiffness {
    WEFT_HD Numbers operator()(const Points& points, const Numbers& values, T coefficient) const {
      return integrate(points, [&](int q, const auto& map) {
        const T scale = coefficient * Reference::weight * inverse_or_zero(map.volume());
        const Vec3<T> gradient = map.combine(Reference::derivatives(q, values) * scale);
        Vec<T, axes> flux;
        WEFT_UNROLL
        for (int axis = 0; axis < axes; ++axis) flux[axis] = dot(gradient, map.duals[axis]);
        return Reference::spread(q, flux);
      });
    }
  };
};

}  // namespace weft::detail
