#pragma once

// Items of a field by value. Most kernels are compiled for two kinds of access: plain AoS in 3D, and the
// rest.

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/core/field.hpp>

namespace weft::detail {

template <class T>
using PackedItems = View<T, 3>;

/// In 2D the third component reads as zero and is not written.
template <class T>
struct AnyItems {
  using Scalar = std::remove_const_t<T>;
  Field<T> field;

  WEFT_HD Vec3<Scalar> load(std::size_t i) const {
    const std::ptrdiff_t at = field.offset(i);
    return {field.component[0][at], field.component[1][at], field.width == 3 ? field.component[2][at] : 0};
  }

  WEFT_HD void store(std::size_t i, const Vec3<Scalar>& item) const {
    const std::ptrdiff_t at = field.offset(i);
    field.component[0][at] = item[0];
    field.component[1][at] = item[1];
    if (field.width == 3) field.component[2][at] = item[2];
  }
};

/// Three components whose offsets fit in 32 bits, which takes a GPU a third of the instructions.
template <class T>
struct NearItems {
  using Scalar = T;
  Vec3<const T*> component;
  Index skip;
  int shift;

  template <class Stored, int N>
  explicit NearItems(const Field<Stored, N>& field) : skip(field.skip), shift(field.shift) {
    for (int c = 0; c < 3; ++c) component[c] = reinterpret_cast<const T*>(field.component[c]);
  }

  WEFT_HD Index offset(Index i) const { return i + (i >> shift) * skip; }
  WEFT_HD Vec3<T> load(Index i) const {
    const Index at = offset(i);
    return {component[0][at], component[1][at], component[2][at]};
  }
};

template <class T, int N>
bool is_near(const Field<T, N>& field) {
  return field.width == 3 && field.skip >= 0 && field.shift < 32 && field.offset(field.size) <= max_count;
}

template <class T>
bool is_packed(const Field<T>& field) {
  return field.width == 3 && field.packed();
}

template <class T>
PackedItems<T> packed_items(const Field<T>& field) {
  return {field.component[0], field.size};
}

/// Plain AoS that can be moved 16 bytes at a time.
template <class T>
bool is_wide(const Field<T>& field) {
  return is_packed(field) && reinterpret_cast<std::uintptr_t>(field.component[0]) % 16 == 0;
}

/// Calls `body` with the quickest access that fits `field`.
template <class T, class Body>
auto with_items(const Field<T>& field, const Body& body) {
  return is_packed(field) ? body(packed_items(field)) : body(AnyItems<T>{field});
}

}  // namespace weft::detail
