#pragma once

// Points into and out of vector lanes.

#include <utility>

#include "core/access.hpp"
#include "exec/cache_hints.hpp"
#include "exec/simd.hpp"

namespace weft::detail {

/// Three adjacent components in records of any size, as in a vertex buffer.
template <class T>
struct RecordItems {
  using Scalar = T;
  const T* first;
  std::ptrdiff_t stride;

  const T* operator[](std::size_t i) const { return first + static_cast<std::ptrdiff_t>(i) * stride; }
  Vec3<T> load(std::size_t i) const { return {(*this)[i][0], (*this)[i][1], (*this)[i][2]}; }
};

template <class T>
inline void prefetch(const RecordItems<T>& items, std::size_t i) {
  prefetch(items[i]);
}

template <class T>
inline void prefetch(const PackedItems<T>& items, std::size_t i) {
  prefetch(&items(i, 0));
}

template <class T>
inline void prefetch(const NearItems<T>& items, Index i) {
  for (const T* component : items.component.values) prefetch(component + items.offset(i));
}

template <class T>
inline void prefetch(const AnyItems<T>& items, std::size_t i) {
  for (int c = 0; c < items.field.width; ++c) prefetch(items.field.component[c] + items.field.offset(i));
}

template <class Number>
inline Vec3<ScalarOf<Number>> lane_of(const Vec3<Number>& v, int lane) {
  return {v[0][lane], v[1][lane], v[2][lane]};
}

/// `point(lane)` in each lane.
template <class Number, class Point>
inline Vec3<Number> gather(const Point& point) {
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    const Vec3<ScalarOf<Number>> points[] = {point(Lane)...};
    return Vec3<Number>{Number{points[Lane][0]...}, Number{points[Lane][1]...}, Number{points[Lane][2]...}};
  }(std::make_integer_sequence<int, lane_count<Number>>{});
}

/// The points of a vector's lanes as they lie in memory: x, y, z and one scalar more for each.
template <class Number>
struct Records {
  using T = ScalarOf<Number>;
  using Record = Lanes<T, 4 * sizeof(T)>;
  Number rows[4];

  /// From `address(lane)`, where four scalars must be readable.
  template <class Address>
  static Records at(const Address& address) {
    return from([&](int lane) { return load_vector<Record>(address(lane)); });
  }

  /// The same where only three are.
  template <class Address>
  static Records of_triples(const Address& address) {
    return from([&](int lane) {
      const T* xyz = address(lane);
      const auto xy = load_vector<Lanes<T, 2 * sizeof(T)>>(xyz);
      if constexpr (sizeof(T) == 8) {
        return __builtin_shufflevector(xy, Lanes<T, 16>{xyz[2], 0}, 0, 1, 2, 3);
      } else {
        Record record = __builtin_shufflevector(xy, xy, 0, 1, -1, -1);
        record[2] = xyz[2];
        return record;
      }
    });
  }

  template <class RecordOf>
  static Records from(const RecordOf& record_of) {
    const auto row = [&](int i) {
      if constexpr (sizeof(T) == 4 && sizeof(Number) == 32)
        return __builtin_shufflevector(record_of(i), record_of(i + 4), 0, 1, 2, 3, 4, 5, 6, 7);
      else if constexpr (lane_count<Number> == 2)
        return i < 2 ? __builtin_shufflevector(record_of(i), Record{}, 0, 1)
                     : __builtin_shufflevector(record_of(i - 2), Record{}, 2, 3);
      else
        return record_of(i);
    };
    return {{row(0), row(1), row(2), row(3)}};
  }

  /// The inverse of `columns`.
  static Records of(const Vec<Number, 4>& columns) {
    const auto& [x, y, z, w] = columns.values;
    if constexpr (lane_count<Number> == 2) {
      return {{shuffled<0, 2>(x, y), shuffled<1, 3>(x, y), shuffled<0, 2>(z, w), shuffled<1, 3>(z, w)}};
    } else {
      const Vec<Number, 4> turned = Records{{x, y, z, w}}.columns();
      return {{turned[0], turned[1], turned[2], turned[3]}};
    }
  }

  Record record(int lane) const {
    if constexpr (lane_count<Number> == 2)
      return __builtin_shufflevector(rows[lane], rows[lane + 2], 0, 1, 2, 3);
    else if constexpr (lane_count<Number> == 4)
      return rows[lane];
    else
      return lane < 4 ? __builtin_shufflevector(rows[lane], rows[lane], 0, 1, 2, 3)
                      : __builtin_shufflevector(rows[lane - 4], rows[lane - 4], 4, 5, 6, 7);
  }

  Records operator-(const Records& other) const {
    return {
        {rows[0] - other.rows[0], rows[1] - other.rows[1], rows[2] - other.rows[2], rows[3] - other.rows[3]}};
  }

  Vec<Number, 4> columns() const {
    const auto& [a, b, c, d] = rows;
    if constexpr (lane_count<Number> == 2) {
      return {shuffled<0, 2>(a, b), shuffled<1, 3>(a, b), shuffled<0, 2>(c, d), shuffled<1, 3>(c, d)};
    } else if constexpr (sizeof(T) == 8) {
      const Number xz_ab = shuffled<0, 4, 2, 6>(a, b);
      const Number xz_cd = shuffled<0, 4, 2, 6>(c, d);
      const Number yw_ab = shuffled<1, 5, 3, 7>(a, b);
      const Number yw_cd = shuffled<1, 5, 3, 7>(c, d);
      return {shuffled<0, 1, 4, 5>(xz_ab, xz_cd), shuffled<0, 1, 4, 5>(yw_ab, yw_cd),
              shuffled<2, 3, 6, 7>(xz_ab, xz_cd), shuffled<2, 3, 6, 7>(yw_ab, yw_cd)};
    } else {
      const Number xy_ab = shuffled<0, 4, 1, 5>(a, b);
      const Number xy_cd = shuffled<0, 4, 1, 5>(c, d);
      const Number zw_ab = shuffled<2, 6, 3, 7>(a, b);
      const Number zw_cd = shuffled<2, 6, 3, 7>(c, d);
      return {shuffled<0, 1, 4, 5>(xy_ab, xy_cd), shuffled<2, 3, 6, 7>(xy_ab, xy_cd),
              shuffled<0, 1, 4, 5>(zw_ab, zw_cd), shuffled<2, 3, 6, 7>(zw_ab, zw_cd)};
    }
  }

  Vec3<Number> in_lanes() const {
    const Vec<Number, 4> all = columns();
    return {all[0], all[1], all[2]};
  }

 private:
  /// The pattern picks from a run of `a` followed by the same run of `b`, and repeats for each run.
  template <int... Pattern>
  static Number shuffled(const Number& a, const Number& b) {
    constexpr int run = sizeof...(Pattern);
    constexpr int width = lane_count<Number>;
    if constexpr (run == width)
      return __builtin_shufflevector(a, b, Pattern...);
    else
      return __builtin_shufflevector(a, b, (Pattern / run * width + Pattern % run)...,
                                     (Pattern / run * width + Pattern % run + run)...);
  }
};

/// The point of `vertex(lane)` in each lane.
template <class Number, class Points, class Vertex>
Vec3<Number> points_in_lanes(const Points& points, const Vertex& vertex) {
  return gather<Number>([&](int lane) { return points.load(vertex(lane)); });
}

template <class Number, class T, class Vertex>
Vec3<Number> points_in_lanes(const PackedItems<const T>& points, const Vertex& vertex) {
  return Records<Number>::of_triples([&](int lane) { return &points(vertex(lane), 0); }).in_lanes();
}

template <class Number, class T, class Vertex>
Vec3<Number> points_in_lanes(const RecordItems<T>& points, const Vertex& vertex) {
  return Records<Number>::of_triples([&](int lane) { return points[vertex(lane)]; }).in_lanes();
}

}  // namespace weft::detail
