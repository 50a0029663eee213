#include "core/access.hpp"
#include "exec/backend.hpp"
#include "ops/bounds.hpp"

namespace weft::detail {
namespace {

template <class Items, class T = typename Items::Scalar>
Box<T> bound_items(const Cuda& gpu, const Items& items, std::size_t count) {
  const auto box_of = [=] WEFT_BACKEND(std::size_t i) { return Box<T>{items.load(i), items.load(i)}; };
  return reduce(gpu, count, empty_box<T>(), box_of, UniteBoxes{});
}

}  // namespace

template <class T>
Box<T> find_bounds(const Cuda& gpu, const Field<const T>& points) {
  return with_items(points, [&](const auto& items) { return bound_items(gpu, items, points.size); });
}

template Box<float> find_bounds(const Cuda&, const Field<const float>&);
template Box<double> find_bounds(const Cuda&, const Field<const double>&);

}  // namespace weft::detail
