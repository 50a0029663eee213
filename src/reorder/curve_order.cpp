#include <algorithm>
#include <cmath>
#include <vector>
#include <weft/reorder/curves.hpp>

#include "core/access.hpp"
#include "exec/backend.hpp"
#include "math/curve.hpp"
#include "math/mix.hpp"
#include "math/number.hpp"
#include "reorder/along_curve.hpp"

namespace weft::detail {
namespace {

/// Of `halved` points.
struct Bounds {
  Vec3<double> lower{HUGE_VAL, HUGE_VAL, HUGE_VAL};
  Vec3<double> upper{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

  double extent(int c) const { return greater(0.0, upper[c] - lower[c]); }
  double width() const { return std::max({extent(0), extent(1), extent(2)}); }
  WEFT_HD bool holds(const Vec3<double>& p) const {
    bool inside = true;
    for (int c = 0; c < 3; ++c) inside &= lower[c] < p[c] && p[c] < upper[c];
    return inside;
  }
};

struct Unite {
  WEFT_HD Bounds operator()(Bounds a, const Bounds& b) const {
    for (int c = 0; c < 3; ++c) {
      a.lower[c] = lesser(a.lower[c], b.lower[c]);
      a.upper[c] = greater(a.upper[c], b.upper[c]);
    }
    return a;
  }
};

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

  const Bounds everywhere{Bounds{}.upper, Bounds{}.lower};
  std::erase_if(sample, [&](const Vec3<double>& p) { return !everywhere.holds(p); });
  if (sample.size() < 8) return everywhere;
  const std::size_t strays = divide_up(sample.size(), 128);
  Bounds bulk;
  for (int c = 0; c < 3; ++c) {
    const auto at_rank = [&](std::size_t rank) {
      std::ranges::nth_element(sample, sample.begin() + rank, {},
                               [c](const Vec3<double>& p) { return p[c]; });
      return sample[rank][c];
    };
    bulk.lower[c] = at_rank(strays);
    bulk.upper[c] = at_rank(sample.size() - 1 - strays);
  }
  const Vec3<double> margin = Vec3<double>{10, 10, 10} * bulk.width();
  return bulk.width() > 0 ? Bounds{bulk.lower - margin, bulk.upper + margin} : everywhere;
}

template <class T>
Bounds bounds_without_strays(const Backend& exec, const Field<const T>& points) {
  const auto if_plausible = [=, region = plausible_region(exec, points)] WEFT_BACKEND(std::size_t v) {
    const Vec3<double> p = halved(AnyItems<const T>{points}.load(v));
    return region.holds(p) ? Bounds{p, p} : Bounds{};
  };
  return reduce(exec, points.size, Bounds{}, if_plausible, Unite{});
}

}  // namespace

template <class Exec, class T>
Permutation<typename Exec::Space> curve_order(const Exec& exec, const Field<const T>& points, Curve curve) {
  require_at_most("points to order", points.size, max_count);
  Bounds bounds = bounds_without_strays(exec, points);
  for (int flat = 2; flat >= 0; --flat) {
    if (bounds.extent(flat) > 1e-6 * bounds.width()) continue;
    Field<const T> plane = points;
    if (plane.width == 3) {
      std::swap(plane.component[flat], plane.component[2]);
      std::swap(bounds.lower[flat], bounds.lower[2]);
      std::swap(bounds.upper[flat], bounds.upper[2]);
    }
    return along_curve(exec, plane, CurveGrid<2>(bounds.lower, bounds.width()), curve);
  }
  return along_curve(exec, points, CurveGrid<3>(bounds.lower, bounds.width()), curve);
}

template Permutation<Backend::Space> curve_order(const Backend&, const Field<const float>&, Curve);
template Permutation<Backend::Space> curve_order(const Backend&, const Field<const double>&, Curve);

}  // namespace weft::detail
