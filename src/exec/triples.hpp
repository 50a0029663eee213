#pragma once

// Between x0 y0 z0 x1 y1 z1 ... in three vectors, and a vector for each component. No width is a multiple of
// three, so a component has each lane in just one of the three, and needs two blends and one permutation.

#include <utility>

#include "exec/simd.hpp"

namespace weft::detail {

template <class Number, class Lanes = std::make_integer_sequence<int, lane_count<Number>>>
class Triples;

template <class Number, int... Lane>
class Triples<Number, std::integer_sequence<int, Lane...>> {
 public:
  static Vec3<Number> load(const void* from) {
    const auto part = [&](int i) {
      return load_vector<Number>(static_cast<const char*>(from) + i * sizeof(Number));
    };
    const Vec3<Number> parts{part(0), part(1), part(2)};
    return {component<0>(parts), component<1>(parts), component<2>(parts)};
  }

  static Vec3<Number> interleaved(const Vec3<Number>& components) {
    const Vec3<Number> placed{in_own_lanes<0>(components[0]), in_own_lanes<1>(components[1]),
                              in_own_lanes<2>(components[2])};
    return {blend<component_at(0, Lane)...>(placed), blend<component_at(1, Lane)...>(placed),
            blend<component_at(2, Lane)...>(placed)};
  }

 private:
  static constexpr int width = lane_count<Number>;

  static constexpr int component_at(int part, int lane) { return (part * width + lane) % 3; }
  static constexpr int part_with(int c, int lane) {
    return component_at(0, lane) == c ? 0 : component_at(1, lane) == c ? 1 : 2;
  }

  /// Each lane from the vector that `Source` names.
  template <int... Source>
  static Number blend(const Vec3<Number>& v) {
    const Number two = __builtin_shufflevector(v[0], v[1], (Source == 1 ? width + Lane : Lane)...);
    return __builtin_shufflevector(two, v[2], (Source == 2 ? width + Lane : Lane)...);
  }

  template <int C>
  static Number component(const Vec3<Number>& parts) {
    const Number all = blend<part_with(C, Lane)...>(parts);
    return __builtin_shufflevector(all, all, ((3 * Lane + C) % width)...);
  }

  template <int C>
  static Number in_own_lanes(const Number& all) {
    return __builtin_shufflevector(all, all, ((part_with(C, Lane) * width + Lane) / 3)...);
  }
};

}  // namespace weft::detail
