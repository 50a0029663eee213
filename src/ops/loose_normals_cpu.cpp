// The vertices that fit no ring of a plan: hubs of fans, and many where cells are stretched. The lanes of a
// vector take the links of one star.

#include <algorithm>

#include "ops/face_lanes.hpp"
#include "ops/kernels.hpp"
#include "ops/ring_normal.hpp"

namespace weft::detail {
namespace {

/// The bits of `sum_star`. Returns false if a term needs more care.
template <Weight W, class Number, class Points>
bool sum_links(const Points& points, Index vertex, const Link* links, Index count, NormalSum& sum) {
  constexpr Index width = lane_count<Number>;
  const Vec3<Number> centre = gather<Number>([&](int /*lane*/) { return points.load(vertex); });
  SumRow row{};
  const auto add = [&](const Link* first, Index size) {
    const auto edges = [&](Index Link::* end) {
      return points_in_lanes<Number>(points, [&](Index lane) { return first[lesser(lane, size - 1)].*end; }) -
             centre;
    };
    const Turn<Number> turn(edges(&Link::from), edges(&Link::to));
    const Number squared = dot(turn.axis, turn.axis);
    Vec3<Number> term = W == Weight::area ? turn.axis : unit(turn.axis, squared);
    if constexpr (W == Weight::angle) term = term * turn.angle({});
    const Records<Number> terms = with_bulk(term);
    WEFT_UNROLL
    for (Index lane = 0; lane < width; ++lane)
      if (lane < size) row += term_in_lane(terms, lane);
    return all_lanes(W == Weight::angle ? turn.is_plain() : in_range(squared));
  };
  for (; count >= width; count -= width, links += width)
    if (!add(links, width)) return false;
  if (count > 0 && !add(links, count)) return false;
  sum = {{row[0], row[1], row[2]}, row[3], 0, 0};
  return true;
}

template <Weight W, class T, class Points>
void write_linked_stars(const Cpu& cpu, const SortedStars& loose, const Field<const T>& points,
                        const Points& items, const Field<T>& normals) {
  const StarList<Link> stars = loose.list<Link>();
  const std::size_t grain = 1 + std::size_t{32768} * stars.count / (loose.entry_count + std::size_t{1});
  cpu.for_ranges(stars.count, grain, [&](std::size_t begin, std::size_t end) {
    with_simd([&](auto bytes) {
      for (Index i = begin; i < end; ++i) {
        const Index vertex = stars.vertex(i);
        NormalSum sum;
        if (!sum_links<W, Lanes<T, bytes>>(items, vertex, stars[i], stars.size(i), sum))
          sum = sum_star(LinkTerms<T>{{points}, W}, vertex, stars[i], stars.size(i));
        AnyItems<T>{normals}.store(vertex, sum.normal<T>());
      }
    });
  });
}

}  // namespace

template <class T>
void write_loose_normals(const Cpu& cpu, const SortedStars& loose, const Field<const T>& points,
                         const Field<T>& normals, Weight weight) {
  with_items(points, [&](const auto& items) {
    with_weight(weight, [&](auto chosen) { write_linked_stars<chosen>(cpu, loose, points, items, normals); });
  });
}

template void write_loose_normals(const Cpu&, const SortedStars&, const Field<const float>&,
                                  const Field<float>&, Weight);
template void write_loose_normals(const Cpu&, const SortedStars&, const Field<const double>&,
                                  const Field<double>&, Weight);

}  // namespace weft::detail
