#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/core/buffer.hpp>
#include <weft/core/error.hpp>
#include <weft/core/view.hpp>

namespace weft {

/// Owns `size()` items of `N` scalars. Move-only; every function that takes a view takes an array too.
/// Destroying one in device memory waits for the device.
template <class T, int N, Layout L = AoS, class S = Host>
class Array {
  static_assert(!std::is_same_v<L, Separate>, "an array is one allocation: use SoA");

 public:
  Array() = default;

  /// The items are not initialised. Throws std::bad_alloc or CudaError if memory runs out, and ArgumentError
  /// for strides under which items overlap.
  template <class Exec>
  Array(const Exec& exec, std::size_t size, L layout = {})
      : storage_(exec, checked_storage(size, layout), detail::Lifetime::lasting),
        size_(size),
        layout_(layout) {
    static_assert(std::is_same_v<typename Exec::Space, S>, "Cpu makes Host arrays, and Cuda Device arrays");
    // GPU kernels may load padding along with the items.
    if constexpr (std::is_same_v<S, Device>)
      if (storage_.size() > size * N) exec.clear_bytes(storage_.data(), storage_.size() * sizeof(T));
  }

  std::size_t size() const { return storage_.size() > 0 ? size_ : 0; }
  T* data() { return storage_.data(); }
  const T* data() const { return storage_.data(); }
  View<T, N, L, S> view() { return {data(), size(), layout_}; }
  View<const T, N, L, S> view() const { return {data(), size(), layout_}; }

 private:
  static std::size_t checked_storage(std::size_t size, const L& layout) {
    detail::require_at_most("items in an array", size, std::size_t{1} << 40);
    if constexpr (std::is_same_v<L, Strided>) {
      const auto [item, component] = layout;
      const auto items = static_cast<std::ptrdiff_t>(size);
      if (item < 1 || component < 1 || (item <= (N - 1) * component && component <= (items - 1) * item))
        throw ArgumentError("Array: the strides must be positive, and keep the items apart");
    }
    return storage_size(layout, {size, N});
  }

  detail::Buffer<T> storage_;
  std::size_t size_ = 0;
  L layout_{};
};

/// An uninitialised array in the executor's memory: `make_array<float, 3, SoA>(gpu, n)`.
template <class T, int N, Layout L = AoS, class Exec>
Array<T, N, L, typename Exec::Space> make_array(const Exec& exec, std::size_t size, L layout = {}) {
  return {exec, size, layout};
}

namespace detail {

/// Layouts that describe a window on other memory have no use as an array's own.
template <class L>
struct OwnedLayout : std::type_identity<L> {};
template <>
struct OwnedLayout<Strided> : std::type_identity<AoS> {};
template <>
struct OwnedLayout<Separate> : std::type_identity<SoA> {};
template <class Whole, int Width, int First>
struct OwnedLayout<Slice<Whole, Width, First>> : OwnedLayout<Whole> {};

}  // namespace detail

/// An uninitialised array in the executor's memory with the type, size, width and layout of `model`.
/// A Strided model gives AoS, and a Separate one SoA.
template <class Exec, Viewable V>
auto array_like(const Exec& exec, const V& model) {
  using Model = ViewOf<const V>;
  using L = typename detail::OwnedLayout<typename Model::LayoutType>::type;
  L layout{};
  if constexpr (std::is_same_v<L, typename Model::LayoutType>) layout = model.view().layout();
  return make_array<typename Model::Scalar, Model::width>(exec, model.view().size(), layout);
}

}  // namespace weft
