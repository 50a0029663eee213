#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/core/buffer.hpp>
#include <weft/core/field.hpp>
#include <weft/exec/cpu.hpp>
#include <weft/exec/cuda.hpp>

namespace weft::detail {

template <class From, class To>
struct CopyItem {
  From from;
  To to;
  WEFT_HD void operator()(std::size_t i) const { to.store(i, from.load(i)); }
};

template <class Exec, class From, class To>
void copy_items(const Exec& exec, const From& from, const To& to) {
  static_assert(
      requires { for_each(exec, 0, CopyItem<From, To>{}); },
      "on the GPU, a layout without `tile` needs a kernel of its own: compile this file with nvcc");
  for_each(exec, from.size(), CopyItem<From, To>{from, to});
}

enum class Use { read, write, update };

/// A view on its way into a precompiled kernel: as it is if its layout has a `tile`, or else as a packed
/// copy.
template <class Exec, class V>
class Operand {
  static_assert(std::is_same_v<typename Exec::Space, typename V::Space>,
                "Cpu works on Host views and Cuda on Device views: move the data with weft::copy");
  static constexpr bool in_place = tile_of<typename V::LayoutType>() != 0;

 public:
  using Scalar = typename V::Scalar;

  Operand(const Exec& exec, V view, Use use, Lifetime lifetime = Lifetime::scratch)
      : exec_(exec), view_(view) {
    if constexpr (!in_place) {
      copy_ = Buffer<Scalar>(exec, view.size() * V::width, lifetime);
      if (use != Use::write) copy_items(exec, view, usable());
    }
  }

  auto usable() const {
    if constexpr (in_place)
      return view_;
    else
      return View<Scalar, V::width, AoS, typename V::Space>(copy_.data(), view_.size());
  }

  template <int N = 3>
  Field<const Scalar, N> input() const {
    return to_field<N, const Scalar>(usable());
  }

  template <int N = 3>
  Field<Scalar, N> output() const {
    return to_field<N, Scalar>(usable());
  }

  /// Call after a kernel has written the output.
  void finish() const {
    static_assert(!std::is_const_v<typename V::Element>, "the output is read-only");
    if constexpr (!in_place) copy_items(exec_, usable(), view_);
  }

 private:
  Exec exec_;
  V view_;
  Buffer<Scalar> copy_;
};

/// The operand for `points`, with the checks that all geometry kernels share.
template <class Exec, Viewable V>
auto points_operand(const Exec& exec, V& points, Use use = Use::read) {
  using T = typename ViewOf<V>::Scalar;
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "points must be float or double");
  static_assert(ViewOf<V>::width == 2 || ViewOf<V>::width == 3,
                "points must have 2 or 3 components: pick them with weft::components");
  return Operand(exec, points.view(), use);
}

/// Calls `kernel(points, results)` with fields, for results of `Width` components.
template <int Width, class Exec, Viewable Points, Viewable Results, class Kernel>
void run_on_points(const Exec& exec, const Points& points, Results& results, const Kernel& kernel) {
  static_assert(ViewOf<Results>::width == Width, "normals have 3 components, and areas have 1");
  static_assert(std::is_same_v<typename ViewOf<Results>::Scalar, typename ViewOf<const Points>::Scalar>,
                "points and results must have the same scalar type");
  const auto from = points_operand(exec, points);
  const Operand to(exec, results.view(), Use::write);
  kernel(from.input(), to.template output<Width>());
  to.finish();
}

}  // namespace weft::detail
