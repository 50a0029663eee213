#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <weft/core/config.hpp>

namespace weft {

/// What a layout arranges: `items` records of `components` scalars each.
struct Shape {
  std::size_t items;
  int components;
};

/// A layout maps (item, component) to an offset in scalars. It may also have:
///  - `storage(shape)`, the scalars to allocate, if they are more than items × components;
///  - `tile`, a power of two, if each component lies in evenly spaced runs of that many items, at the same
///    spacing for all components. The built-in kernels then work in place, and not on a packed copy;
///  - `aligned`, if each item is in one piece, and starts on the largest power of two that divides the
///  distance between items.
template <class L>
concept Layout = requires(const L layout, Shape shape, std::size_t item, int component) {
  { layout.offset(shape, item, component) } -> std::convertible_to<std::ptrdiff_t>;
};

/// Array of structures: x0 y0 z0 x1 y1 z1 ...
struct AoS {
  static constexpr std::size_t tile = 1;
  WEFT_HD static constexpr std::size_t offset(Shape shape, std::size_t i, int c) {
    return i * shape.components + c;
  }
};

/// AoS with each record padded to a multiple of `Multiple` components, and aligned for wide loads.
template <int Multiple = 4>
struct PaddedAoS {
  static_assert(Multiple > 0);
  static constexpr std::size_t tile = 1;
  static constexpr bool aligned = true;
  WEFT_HD static constexpr std::size_t offset(Shape shape, std::size_t i, int c) {
    return i * ((shape.components + Multiple - 1) / Multiple * Multiple) + c;
  }
  static constexpr std::size_t storage(Shape shape) { return offset(shape, shape.items, 0); }
};

/// AoS without padding, aligned for wide loads where the record's size allows them.
using AlignedAoS = PaddedAoS<1>;

/// Structure of arrays: x0 x1 ... y0 y1 ... z0 z1 ...
struct SoA {
  static constexpr std::size_t tile = 1;
  WEFT_HD static constexpr std::size_t offset(Shape shape, std::size_t i, int c) {
    return c * shape.items + i;
  }
};

/// SoA within tiles of `W` items. The last tile is stored whole.
template <std::size_t W>
struct AoSoA {
  static_assert(std::has_single_bit(W), "the tile width of AoSoA must be a power of two");
  static constexpr std::size_t tile = W;
  WEFT_HD static constexpr std::size_t offset(Shape shape, std::size_t i, int c) {
    return (i / W * shape.components + c) * W + i % W;
  }
  static constexpr std::size_t storage(Shape shape) {
    return (shape.items + W - 1) / W * W * shape.components;
  }
};

/// Strides chosen at run time, counted in scalars.
struct Strided {
  std::ptrdiff_t item_stride = 0;
  std::ptrdiff_t component_stride = 1;

  static constexpr std::size_t tile = 1;
  WEFT_HD constexpr std::ptrdiff_t offset(Shape /*shape*/, std::size_t i, int c) const {
    return static_cast<std::ptrdiff_t>(i) * item_stride + c * component_stride;
  }
  constexpr std::size_t storage(Shape shape) const {
    return shape.items == 0 ? 0 : offset(shape, shape.items - 1, shape.components - 1) + 1;
  }
};

/// An array of its own for each component. Views in this layout hold one pointer for each.
struct Separate {
  static constexpr std::size_t tile = 1;
  WEFT_HD static constexpr std::size_t offset(Shape /*shape*/, std::size_t i, int /*c*/) { return i; }
};

namespace detail {

/// The layout's `tile`, or 0 if it has none.
template <class L>
constexpr std::size_t tile_of() {
  if constexpr (requires { L::tile; })
    return L::tile;
  else
    return 0;
}

template <class L>
concept AlignedLayout = requires { requires L::aligned; };

/// The alignment in bytes that each item of such a view has. No load is wider than 16 bytes.
template <class L, class T, int N>
WEFT_HD constexpr std::size_t item_alignment() {
  if constexpr (AlignedLayout<L>) {
    const std::size_t bytes = (L::offset({2, N}, 1, 0) * sizeof(T)) | 16;
    return bytes & -bytes;
  } else {
    return alignof(T);
  }
}

}  // namespace detail

/// The components from `First` on of records that have `Width` of them. Made by `components`.
template <Layout Whole, int Width, int First>
struct Slice {
  Whole whole;

  static constexpr std::size_t tile = detail::tile_of<Whole>();
  WEFT_HD constexpr auto offset(Shape shape, std::size_t i, int c) const {
    return whole.offset({shape.items, Width}, i, First + c);
  }
};

/// The number of scalars that `shape` takes in `layout`.
template <Layout L>
constexpr std::size_t storage_size(const L& layout, Shape shape) {
  if constexpr (requires { layout.storage(shape); })
    return layout.storage(shape);
  else
    return shape.items * shape.components;
}

}  // namespace weft
