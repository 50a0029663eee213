#include <algorithm>
#include <cmath>
#include <vector>
#include <weft/reorder/curves.hpp>

#include "core/access.hpp"
#include "exec/backend.hpp"
#include "math/box.hpp"
#include "math/curve.hpp"
#include "math/mix.hpp"
#include "math/number.hpp"
#include "reorder/along_curve.hpp"

namespace weft::detail {
namespace {

using Bounds = Box<double>;  // of `halved` points

double extent(const Bounds& box, int c) { return greater(0.0, box.upper[c] - box.lower[c]); }
double width(const Bounds& box) { return std::max({extent(box, 0), extent(box, 1), extent(box, 2)}); }

WEFT_HD bool holds(const Bounds& box, const Vec3<double>& p) {
  bool inside = true;
  for (int c = 0; c < 3; ++c) inside &= box.lower[c] < p[c] && p[c] < box.upper[c];
  return inside;
}

/// The bulk of a sample, with a margin of ten times its width. What lies beyond is a stray.
template <class T>
Bounds plausible_region(const Backend& exec, const Field<const T>& points) {
  std::vector<Vec3<double>> sample(std::min<std::size_t>(points.size, 256));
  const Buffer<Vec3<double>> taken(exec, sample.size());
  for_each(exec, taken.size(), [=, to = taken.data(), count = taken.size()] WEFT_BACKEND(std::size_t i) {
    const std::size_t first = i * points.size / count;
    const std::size_t stride = (i + 1) * points.size / count - first;
    const std::size_t v = first + golden_place(i, stride);  // uneven, or a grid shows one side
    to[i] = halved(AnyItems<const T>{points}.load(v));
  });
  exec.copy_bytes(sample.data(), taken.data(), sample.size() * sizeof(Vec3<double>));
  exec.synchronize();

  const Bounds everywhere{empty_box<double>().upper, empty_box<double>().lower};
  std::erase_if(sample, [&](const Vec3<double>& p) { return !holds(everywhere, p); });
  if (sample.size() < 8) return everywhere;
  const std::size_t strays = divide_up(sample.size(), 128);
  Bounds bulk{};
  for (int c = 0; c < 3; ++c) {
    const auto at_rank = [&](std::size_t rank) {
      std::ranges::nth_element(sample, sample.begin() + rank, {},
                               [c](const Vec3<double>& p) { return p[c]; });
      return sample[rank][c];
    };
    bulk.lower[c] = at_rank(strays);
    bulk.upper[c] = at_rank(sample.size() - 1 - strays);
  }
  const Vec3<double> margin = Vec3<double>{10, 10, 10} * width(bulk);
  return width(bulk) > 0 ? Bounds{bulk.lower - margin, bulk.upper + margin} : everywhere;
}

template <class T>
Bounds bounds_without_strays(const Backend& exec, const Field<const T>& points) {
  const auto if_plausible = [=, region = plausible_region(exec, points)] WEFT_BACKEND(std::size_t v) {
    const Vec3<double> p = halved(AnyItems<const T>{points}.load(v));
    return holds(region, p) ? Bounds{p, p} : empty_box<double>();
  };
  return reduce(exec, points.size, empty_box<double>(), if_plausible, UniteBoxes{});
}

}  // namespace

template <class Exec, class T>
Permutation<typename Exec::Space> curve_order(const Exec& exec, const Field<const T>& points, Curve curve) {
  require_at_most("points to order", points.size, max_count);
  Bounds bounds = bounds_without_strays(exec, points);
  for (int flat = 2; flat >= 0; --flat) {
    if (extent(bounds, flat) > 1e-6 * width(bounds)) continue;
    Field<const T> plane = points;
    if (plane.width == 3) {
      std::swap(plane.component[flat], plane.component[2]);
      std::swap(bounds.lower[flat], bounds.lower[2]);
      std::swap(bounds.upper[flat], bounds.upper[2]);
    }
    return along_curve(exec, plane, CurveGrid<2>(bounds.lower, width(bounds)), curve);
  }
  return along_curve(exec, points, CurveGrid<3>(bounds.lower, width(bounds)), curve);
}

template Permutation<Backend::Space> curve_order(const Backend&, const Field<const float>&, Curve);
template Permutation<Backend::Space> curve_order(const Backend&, const Field<const double>&, Curve);

}  // namespace weft::detail
