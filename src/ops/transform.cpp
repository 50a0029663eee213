#include <cmath>
#include <weft/ops/transform.hpp>

#include "core/access.hpp"
#include "exec/backend.hpp"
#include "math/number.hpp"

namespace weft::detail {
namespace {

template <class T>
struct Unite {
  WEFT_HD Box<T> operator()(Box<T> a, const Box<T>& b) const {
    for (int c = 0; c < 3; ++c) {  // a NaN in `b` loses both comparisons
      a.lower[c] = lesser(a.lower[c], b.lower[c]);
      a.upper[c] = greater(a.upper[c], b.upper[c]);
    }
    return a;
  }
};

template <class Items, class T = typename Items::Scalar>
Box<T> bound_items(const Backend& exec, const Items& items, std::size_t count) {
  const Vec3<T> far{INFINITY, INFINITY, INFINITY};
  const auto box_of = [=] WEFT_BACKEND(std::size_t i) { return Box<T>{items.load(i), items.load(i)}; };
  const Box<T> box = reduce(exec, count, Box<T>{far, far * -1}, box_of, Unite<T>{});
  return {box.lower + Vec3<T>{}, box.upper + Vec3<T>{}};  // which of -0 and 0 won depends on the order
}

}  // namespace

template <class Exec, class T>
void transform_field(const Exec& exec, const Field<T>& points, const Affine<T>& map) {
  map_items(exec, points, [=] WEFT_BACKEND(const Vec3<T>& p) {
    return Vec3<T>{dot(map.linear[0], p), dot(map.linear[1], p), dot(map.linear[2], p)} + map.translation;
  });
}

template <class Exec, class T>
Box<T> bound_field(const Exec& exec, const Field<const T>& points) {
  return with_items(points, [&](const auto& items) { return bound_items(exec, items, points.size); });
}

template void transform_field(const Backend&, const Field<float>&, const Affine<float>&);
template void transform_field(const Backend&, const Field<double>&, const Affine<double>&);
template Box<float> bound_field(const Backend&, const Field<const float>&);
template Box<double> bound_field(const Backend&, const Field<const double>&);

}  // namespace weft::detail
