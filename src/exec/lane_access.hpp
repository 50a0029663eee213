#pragma once

// Points into and out of vector lanes.

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/access.hpp"
#include "exec/simd.hpp"

namespace weft::detail {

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

/// The same from x, y, z at `address(lane)`, with a third of the loads. It reads one float past z.
template <class Number, class Address>
inline Vec3<Number> gather_adjacent(const Address& address) {
  using T = ScalarOf<Number>;
  if constexpr (sizeof(Number) == 16) {
    return gather<Number>(
        [&](int lane) { return Vec3<T>{address(lane)[0], address(lane)[1], address(lane)[2]}; });
  } else {
    const auto halves = [&](int lane, int first) {
      Lanes<T, 16> low;
      Lanes<T, 16> high;
      std::memcpy(&low, address(lane) + first, 16);
      std::memcpy(&high, address(lane + lane_count<Number> / 2) + first, 16);
      if constexpr (sizeof(T) == 4)
        return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
      else
        return __builtin_shufflevector(low, high, 0, 1, 2, 3);
    };
    const Number a = halves(0, 0);
    const Number b = halves(1, 0);
    if constexpr (sizeof(T) == 4) {
      const Number c = halves(2, 0);
      const Number d = halves(3, 0);
      const Number xy_ab = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
      const Number xy_cd = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
      const Number z_ab = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
      const Number z_cd = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
      return {__builtin_shufflevector(xy_ab, xy_cd, 0, 1, 8, 9, 4, 5, 12, 13),
              __builtin_shufflevector(xy_ab, xy_cd, 2, 3, 10, 11, 6, 7, 14, 15),
              __builtin_shufflevector(z_ab, z_cd, 0, 1, 8, 9, 4, 5, 12, 13)};
    } else {
      return {__builtin_shufflevector(a, b, 0, 4, 2, 6), __builtin_shufflevector(a, b, 1, 5, 3, 7),
              __builtin_shufflevector(halves(0, 1), halves(1, 1), 1, 5, 3, 7)};
    }
  }
}

/// Part 0, 1 or 2 of the sequence x0 y0 z0 x1 y1 z1 ...
template <int Part, class Number>
inline Number interleaved_part(const Vec3<Number>& v) {
  constexpr int width = lane_count<Number>;
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    constexpr int at = Part * width;
    const Number xy =
        __builtin_shufflevector(v[0], v[1], ((at + Lane) / 3 + ((at + Lane) % 3 == 1 ? width : 0))...);
    return __builtin_shufflevector(xy, v[2], ((at + Lane) % 3 == 2 ? width + (at + Lane) / 3 : Lane)...);
  }(std::make_integer_sequence<int, width>{});
}

/// Writes a vector's worth of consecutive items at a time, in the quickest way that the layout allows.
template <class Number>
class LaneWriter {
  using T = ScalarOf<Number>;
  static constexpr int width = lane_count<Number>;
  static constexpr std::size_t cached_bytes = std::size_t{16}
                                              << 20;  // a larger output would not stay in cache

 public:
  explicit LaneWriter(const Field<T>& field)
      : field_(field),
        packed_(is_packed(field)),
        in_runs_(field.skip == 0 || (std::size_t{1} << field.shift) >= width),
        streams_(packed_ && field.size * sizeof(Vec3<T>) > cached_bytes &&
                 reinterpret_cast<std::uintptr_t>(field.component[0]) % 16 == 0) {}
  LaneWriter(const LaneWriter&) = delete;
  LaneWriter& operator=(const LaneWriter&) = delete;
  ~LaneWriter() { finish_streaming(); }

  /// `first` is a multiple of the width.
  void store(std::size_t first, const Vec3<Number>& items) const {
    if (packed_) {
      T* to = field_.component[0] + 3 * first;
      put(to, interleaved_part<0>(items));
      put(to + width, interleaved_part<1>(items));
      put(to + 2 * width, interleaved_part<2>(items));
    } else if (in_runs_) {
      for (int c = 0; c < 3; ++c)
        std::memcpy(field_.component[c] + field_.offset(first), &items[c], sizeof(Number));
    } else {
      for (int lane = 0; lane < width; ++lane) AnyItems<T>{field_}.store(first + lane, lane_of(items, lane));
    }
  }

 private:
  void put(T* to, const Number& values) const {
    if (streams_)
      stream_store(to, values);
    else
      std::memcpy(to, &values, sizeof values);
  }

  Field<T> field_;
  bool packed_;
  bool in_runs_;
  bool streams_;
};

/// `items` with `careful(lane)` in the lanes that are not `trusted`.
template <class Number, class Careful>
inline Vec3<Number> mend_lanes(const Vec3<Number>& items, const MaskOf<Number>& trusted,
                               const Careful& careful) {
  if (all_lanes(trusted)) [[likely]]
    return items;
  Vec3<Number> mended = items;
  for (int lane = 0; lane < lane_count<Number>; ++lane) {
    if (trusted[lane]) continue;
    const auto item = careful(lane);
    for (int c = 0; c < 3; ++c) mended[c][lane] = item[c];
  }
  return mended;
}

}  // namespace weft::detail
