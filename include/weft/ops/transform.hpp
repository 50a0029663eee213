#pragma once

// Points are float or double.

#include <algorithm>
#include <weft/core/box.hpp>
#include <weft/exec/operand.hpp>

namespace weft {

/// The map p → linear × p + translation. `linear[r]` is row r.
template <class T, int N = 3>
struct Affine {
  Vec<Vec<T, N>, N> linear;
  Vec<T, N> translation;
};

namespace detail {

/// Wider items are translated in several passes.
inline constexpr int translate_width = 16;

/// With `owns_gaps`, what lies between the items is padding, and may be written back as it was.
template <class T>
void translate_field(const Cpu& cpu, const Field<T, translate_width>& items,
                     const Vec<T, translate_width>& offset, bool owns_gaps);
template <class T>
void translate_field(const Cuda& gpu, const Field<T, translate_width>& items,
                     const Vec<T, translate_width>& offset, bool owns_gaps);
template <class Exec, class T>
void transform_field(const Exec& exec, const Field<T>& points, const Affine<T>& map);
template <class Exec, class T>
Box<T> bound_field(const Exec& exec, const Field<const T>& points);

/// The components from `first` on, and then zeros.
template <int To, class T, int N>
constexpr Vec<T, To> resized(const Vec<T, N>& v, int first = 0) {
  Vec<T, To> result{};
  for (int c = 0; c < std::min(To, N - first); ++c) result[c] = v[first + c];
  return result;
}

}  // namespace detail

/// Adds `offset` to each point, in place. Points have any number of components.
template <class Exec, Viewable Points>
void translate(const Exec& exec, Points&& points, const typename ViewOf<Points>::Item& offset) {
  using T = typename ViewOf<Points>::Scalar;
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "points must be float or double");
  const detail::Operand moved(exec, points.view(), detail::Use::update);
  for (int first = 0; first < ViewOf<Points>::width; first += detail::translate_width)
    detail::translate_field(exec, detail::to_field<detail::translate_width, T>(moved.usable(), first),
                            detail::resized<detail::translate_width>(offset, first),
                            detail::AlignedLayout<typename ViewOf<Points>::LayoutType>);
  moved.finish();
}

/// Applies `map` to each point, in place. Points have 2 or 3 components, as they do for `bounding_box`.
template <class Exec, Viewable Points>
void transform(const Exec& exec, Points&& points,
               const Affine<typename ViewOf<Points>::Scalar, ViewOf<Points>::width>& map) {
  Affine<typename ViewOf<Points>::Scalar> spatial{{}, detail::resized<3>(map.translation)};
  for (int r = 0; r < ViewOf<Points>::width; ++r) spatial.linear[r] = detail::resized<3>(map.linear[r]);
  const auto moved = detail::points_operand(exec, points, detail::Use::update);
  detail::transform_field(exec, moved.output(), spatial);
  moved.finish();
}

/// The smallest box that holds the points, leaving out coordinates that are NaN. Waits for the result.
/// With no points, `lower` is +infinity and `upper` is -infinity.
template <class Exec, Viewable Points>
auto bounding_box(const Exec& exec, const Points& points) {
  constexpr int width = ViewOf<const Points>::width;
  const auto box = detail::bound_field(exec, detail::points_operand(exec, points).input());
  return Box<typename ViewOf<const Points>::Scalar, width>{detail::resized<width>(box.lower),
                                                           detail::resized<width>(box.upper)};
}

}  // namespace weft
