#pragma once

// Views with the layout moved from the type into two numbers, so that kernels are compiled once for all.

#include <bit>
#include <cstddef>
#include <type_traits>
#include <weft/core/view.hpp>

namespace weft::detail {

/// Component `c` of item `i` is `component[c][offset(i)]`. Components that the view lacks are null.
template <class T, int N = 3>
struct Field {
  Vec<T*, N> component{};
  std::size_t size = 0;
  std::ptrdiff_t skip = 0;
  int shift = 0;
  int width = 0;

  WEFT_HD std::ptrdiff_t offset(std::size_t i) const {
    return static_cast<std::ptrdiff_t>(i) + static_cast<std::ptrdiff_t>(i >> shift) * skip;
  }

  /// The components of each item are adjacent.
  bool interleaved() const {
    for (int c = 1; c < width; ++c)
      if (component[c] != component[0] + c) return false;
    return shift == 0;
  }

  /// Plain AoS.
  bool packed() const { return interleaved() && skip == width - 1; }
};

/// Up to `N` components of `view`, from `first` on. The layout must have a `tile`.
template <int N, class Element, class V>
Field<Element, N> to_field(const V& view, int first = 0) {
  constexpr std::size_t tile = tile_of<typename V::LayoutType>();
  static_assert(std::has_single_bit(tile), "the tile of a layout must be a power of two");
  const auto start = [&](std::size_t i) {
    return static_cast<std::ptrdiff_t>(view.layout().offset({view.size(), V::width}, i, 0));
  };
  Field<Element, N> field{.size = view.size(),
                          .skip = start(tile) - start(0) - static_cast<std::ptrdiff_t>(tile),
                          .shift = std::countr_zero(tile),
                          .width = V::width - first < N ? V::width - first : N};
  for (int c = 0; c < field.width && view.size() > 0; ++c)
    field.component[c] = reinterpret_cast<Element*>(&view(0, first + c));
  return field;
}

/// Whether two components start on the same scalar, as when one array is passed twice.
template <class T, int N, int M>
bool share_a_start(const Field<const T, N>& input, const Field<T, M>& output) {
  for (int i = 0; i < input.width; ++i)
    for (int o = 0; o < output.width; ++o)
      if (input.size > 0 && output.size > 0 && input.component[i] == output.component[o]) return true;
  return false;
}

}  // namespace weft::detail
