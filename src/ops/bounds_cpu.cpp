#include "exec/lane_items.hpp"
#include "exec/reduce.hpp"
#include "ops/bounds.hpp"

namespace weft::detail {
namespace {

constexpr UniteBoxes unite;

template <class Number, class T>
Box<T> bound_range(const Field<const T>& points, std::size_t i, std::size_t end) {
  const LaneReader<Number> reader(points);
  Box<Number> lanes = empty_box<Number>();
  for (; i + lane_count<Number> <= end; i += lane_count<Number>) {
    const Vec3<Number> p = reader.load(i);
    lanes = unite(lanes, {p, p});
  }
  Box<T> box = empty_box<T>();
  for (int lane = 0; lane < lane_count<Number>; ++lane)
    box = unite(box, {lane_of(lanes.lower, lane), lane_of(lanes.upper, lane)});
  for (const AnyItems<const T> items{points}; i < end; ++i) box = unite(box, {items.load(i), items.load(i)});
  return box;
}

}  // namespace

template <class T>
Box<T> find_bounds(const Cpu& cpu, const Field<const T>& points) {
  const auto of_range = [&](std::size_t begin, std::size_t end) {
    return with_simd_for(points,
                         [&](auto bytes) { return bound_range<Lanes<T, bytes>>(points, begin, end); });
  };
  return reduce_ranges(cpu, points.size, empty_box<T>(), of_range, unite);
}

template Box<float> find_bounds(const Cpu&, const Field<const float>&);
template Box<double> find_bounds(const Cpu&, const Field<const double>&);

}  // namespace weft::detail
