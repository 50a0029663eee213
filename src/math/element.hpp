#pragma once

// Linear elements. A reference cell has `samples` quadrature points of equal `weight`, and three linear maps:
//  - `slopes`, from values at the corners to their derivatives along each axis at the samples;
//  - `spread`, the transpose of that;
//  - `share_out`, the transpose of interpolating from the corners to the samples.

#include <cmath>
#include <weft/core/cell_kinds.hpp>

#include "math/number.hpp"

namespace weft::detail {

/// `value(0)`, `value(1)` and so on, in a loop that is always unrolled.
template <int N, class Value>
WEFT_HD auto make_vec(const Value& value) {
  Vec<decltype(value(0)), N> made;
  WEFT_UNROLL
  for (int i = 0; i < N; ++i) made[i] = value(i);
  return made;
}

template <class T, int Axes>
struct Simplex {
  static constexpr int axes = Axes;
  static constexpr int corners = Axes + 1;
  static constexpr int samples = 1;
  static constexpr T weight = Axes == 2 ? T{1} / 2 : T{1} / 6;

  template <class Value>
  WEFT_HD static Vec<Vec<Value, Axes>, 1> slopes(const Vec<Value, corners>& values) {
    return {make_vec<Axes>([&](int axis) { return values[axis + 1] - values[0]; })};
  }

  WEFT_HD static Vec<T, corners> spread(const Vec<Vec<T, Axes>, 1>& fluxes) {
    const Vec<T, Axes>& flux = fluxes[0];
    const T first = Axes == 2 ? -flux[0] - flux[1] : -flux[0] - flux[1] - flux[Axes - 1];
    return make_vec<corners>([&](int k) { return k == 0 ? first : flux[k - 1]; });
  }

  template <class Value>
  WEFT_HD static Vec<Value, corners> share_out(const Vec<Value, 1>& values) {
    return make_vec<corners>([&](int /*k*/) { return values[0] * (T{1} / corners); });
  }
};

/// The unit square or cube. A place has one bit for each axis, and Gauss point q is nearest to place q.
template <class T, int Axes>
struct Cube {
  static constexpr int axes = Axes;
  static constexpr int corners = 1 << Axes;
  static constexpr int samples = corners;
  static constexpr T weight = T{1} / samples;

  template <class Value>
  WEFT_HD static Vec<Vec<Value, Axes>, samples> slopes(const Vec<Value, corners>& values) {
    const auto along = make_vec<Axes>([&](int axis) {
      return blend(make_vec<edges>([&](int edge) {
        return values[swapped(start_of(edge, axis) | 1 << axis)] - values[swapped(start_of(edge, axis))];
      }));
    });
    return make_vec<samples>(
        [&](int q) { return make_vec<Axes>([&](int axis) { return along[axis][edge_at(q, axis)]; }); });
  }

  WEFT_HD static Vec<T, corners> spread(const Vec<Vec<T, Axes>, samples>& fluxes) {
    const auto along = make_vec<Axes>([&](int axis) {
      return blend(make_vec<edges>([&](int edge) {
        return fluxes[start_of(edge, axis)][axis] + fluxes[start_of(edge, axis) | 1 << axis][axis];
      }));
    });
    return make_vec<corners>([&](int k) {
      const auto from = [&](int axis) {
        const T flux = along[axis][edge_at(swapped(k), axis)];
        return (swapped(k) >> axis & 1) == 0 ? -flux : flux;
      };
      return Axes == 2 ? from(0) + from(1) : from(0) + from(1) + from(Axes - 1);
    });
  }

  template <class Value>
  WEFT_HD static Vec<Value, corners> share_out(const Vec<Value, samples>& values) {
    const Vec<Value, corners> at_places = blend(values);
    return make_vec<corners>([&](int k) { return at_places[swapped(k)]; });
  }

 private:
  static constexpr int edges = corners / 2;  // along one axis; each has the bits of the other axes

  /// The corner at a place, and the place of a corner: they go round each face.
  WEFT_HD static constexpr int swapped(int number) { return number ^ (number >> 1 & 1); }
  WEFT_HD static constexpr int start_of(int edge, int axis) { return edge + (edge >> axis << axis); }
  WEFT_HD static constexpr int edge_at(int place, int axis) {
    return (place >> (axis + 1) << axis) + place % (1 << axis);
  }

  /// From places to Gauss points, one axis after another. It is its own transpose.
  template <int Bit = 1, class Value, int Count>
  WEFT_HD static Vec<Value, Count> blend(const Vec<Value, Count>& values) {
    if constexpr (Bit == Count) {
      return values;
    } else {
      return blend<2 * Bit>(make_vec<Count>([&](int i) {
        const Value step =
            (values[i | Bit] - values[i & ~Bit]) * static_cast<T>(0.21132486540518712);  // (3 − √3) / 6
        return (i & Bit) == 0 ? values[i] + step : values[i] - step;
      }));
    }
  }
};

template <class T, class Cell>
using ReferenceCell =
    std::conditional_t<std::is_same_v<Cell, Triangle> || std::is_same_v<Cell, Tetrahedron>,
                       Simplex<T, Cell::corners - 1>, Cube<T, std::is_same_v<Cell, Quad> ? 2 : 3>>;

/// x / y, or 0 if y is 0. Without a branch round the division, loops that use it vectorise.
template <class T>
WEFT_HD T divide_or_zero(T x, T y) {
  return x / (y + (y == 0 ? static_cast<T>(INFINITY) : T{0}));
}

/// A weighted sum over its weight, or zero if it has none.
template <class T>
WEFT_HD Vec3<T> mean_or_zero(const Vec3<T>& sum, T weight) {
  return weight == 0 ? Vec3<T>{} : Vec3<T>{sum[0] / weight, sum[1] / weight, sum[2] / weight};
}

/// The map from the reference cell at one point. Its gradient along axis i is `duals[i] / determinant`.
template <class T, int Axes>
struct Jacobian {
  const Vec<Vec3<T>, Axes>& tangents;
  Vec<Vec3<T>, Axes> duals;
  Vec3<T> third;  // the last tangent, or the unit normal of a surface
  T determinant;

  WEFT_HD explicit Jacobian(const Vec<Vec3<T>, Axes>& along_axes) : tangents(along_axes) {
    const Vec3<T> normal = cross(tangents[0], tangents[1]);
    if constexpr (Axes == 3) {
      third = tangents[2];
      determinant = dot(normal, third);
      duals[2] = normal;
    } else {
      determinant = std::sqrt(dot(normal, normal));
      third = normal * divide_or_zero(T{1}, determinant);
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

  /// `term(q, jacobian)` at each quadrature point.
  template <class Term>
  WEFT_HD static auto sample(const Points& points, const Term& term) {
    const auto tangents = Reference::slopes(points);
    return make_vec<Reference::samples>([&](int q) { return term(q, Jacobian<T, axes>(tangents[q])); });
  }

  /// What each sample adds to the volume. In a concave cell, some are negative.
  WEFT_HD static Vec<T, Reference::samples> sample_volumes(const Points& points) {
    const auto signed_ones = sample(points, [&](int /*q*/, const auto& map) {
      if constexpr (std::is_same_v<Cell, Quad>)
        return std::copysign(map.determinant,
                             dot(map.third, cross(points[2] - points[0], points[3] - points[1])));
      else
        return map.determinant;
    });
    return signed_ones * std::copysign(Reference::weight, total(signed_ones));
  }

  WEFT_HD static T total(const Vec<T, Reference::samples>& values) {
    return dot(values, make_vec<Reference::samples>([](int /*q*/) { return T{1}; }));
  }

  WEFT_HD static T volume(const Points& points) { return total(sample_volumes(points)); }

  struct Mass {
    WEFT_HD Numbers operator()(const Points& points, T density) const {
      return Reference::share_out(sample_volumes(points) * density);
    }
  };

  /// The gradient times a corner's mass, and then that mass.
  struct WeightedGradient {
    WEFT_HD Vec<Vec<T, 4>, Cell::corners> operator()(const Points& points, const Numbers& values) const {
      const auto slopes = Reference::slopes(values);
      return Reference::share_out(sample(points, [&](int q, const auto& map) {
        // In integers, since g++ would make branches of floats, and not vectorise.
        const auto sign = static_cast<T>(int{map.determinant > 0} - int{map.determinant < 0});
        const Vec3<T> gradient = map.combine(slopes[q] * sign);
        return Vec<T, 4>{gradient[0], gradient[1], gradient[2], map.volume()};
      }));
    }
  };

  struct Stiffness {
    static constexpr bool weft_caps_registers = sizeof(T) == 4 && !std::is_same_v<Cell, Quad>;

    WEFT_HD Numbers operator()(const Points& points, const Numbers& values, T coefficient) const {
      const auto slopes = Reference::slopes(values);
      return Reference::spread(sample(points, [&](int q, const auto& map) {
        const T factor = divide_or_zero(Reference::weight, map.volume());
        if constexpr (axes == 2) {
          // The duals are the tangents turned by a right angle, which changes no product.
          const Vec3<T> turned =
              map.tangents[1] * (slopes[q][0] * factor) - map.tangents[0] * (slopes[q][1] * factor);
          return Vec<T, 2>{dot(turned, map.tangents[1]) * coefficient,
                           -dot(turned, map.tangents[0]) * coefficient};
        } else {
          const Vec3<T> gradient = map.combine(slopes[q] * factor);
          return make_vec<axes>([&](int axis) { return dot(gradient, map.duals[axis]) * coefficient; });
        }
      }));
    }
  };
};

template <class Cell, class Points>
WEFT_HD auto volume_of(const Points& points, const Index* ids) {
  return LinearElement<typename Points::Scalar, Cell>::volume(
      make_vec<Cell::corners>([&](int k) { return points.load(ids[k]); }));
}

}  // namespace weft::detail
