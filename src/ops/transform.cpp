#include <weft/ops/transform.hpp>

#include "exec/backend.hpp"
#include "ops/bounds.hpp"

namespace weft::detail {
namespace {

template <class T>
struct ApplyAffine {
  Affine<T> map;

  template <class Number>
  WEFT_HD Vec3<Number> operator()(const Vec3<Number>& p) const {
    const auto row = [&](int c) {
      return map.linear[c][0] * p[0] + map.linear[c][1] * p[1] + map.linear[c][2] * p[2] + map.translation[c];
    };
    return {row(0), row(1), row(2)};
  }
};

}  // namespace

template <class Exec, class T>
void transform_field(const Exec& exec, const Field<T>& points, const Affine<T>& map) {
  map_items(exec, points, ApplyAffine<T>{map});
}

template <class Exec, class T>
Box<T> bound_field(const Exec& exec, const Field<const T>& points) {
  const Box<T> box = find_bounds(exec, points);
  return {box.lower + Vec3<T>{}, box.upper + Vec3<T>{}};  // which of -0 and 0 won depends on the order
}

template void transform_field(const Backend&, const Field<float>&, const Affine<float>&);
template void transform_field(const Backend&, const Field<double>&, const Affine<double>&);
template Box<float> bound_field(const Backend&, const Field<const float>&);
template Box<double> bound_field(const Backend&, const Field<const double>&);

}  // namespace weft::detail
