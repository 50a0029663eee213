#pragma once

// Layouts as people index them by hand, with no help from Weft.

#include <string>
#include <type_traits>
#include <weft/core/layout.hpp>
#include <weft/core/view.hpp>

template <class T, int N, class L>
struct PlainArray {
  using Scalar = std::remove_const_t<T>;
  T* data;
  std::size_t size;

  WEFT_HD T& at(std::size_t i, int c) const {
    if constexpr (std::is_same_v<L, weft::SoA>) {
      return data[c * size + i];
    } else if constexpr (std::is_same_v<L, weft::AoSoA<32>>) {
      return data[i / 32 * (32 * N) + 32 * c + i % 32];
    } else {
      struct alignas(weft::detail::item_alignment<L, T, N>()) Record {
        T scalars[L::offset({2, N}, 1, 0)];
      };
      return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Record, Record>*>(data)[i]
          .scalars[c];
    }
  }

  WEFT_HD weft::Vec<Scalar, N> get(std::size_t i) const {
    weft::Vec<Scalar, N> item{};
    for (int c = 0; c < N; ++c) item[c] = at(i, c);
    return item;
  }

  WEFT_HD void set(std::size_t i, const weft::Vec<Scalar, N>& item) const {
    for (int c = 0; c < N; ++c) at(i, c) = item[c];
  }
};

template <class T, int N, class L, class S>
PlainArray<T, N, L> plain(const weft::View<T, N, L, S>& view) {
  return {view.data(), view.size()};
}

inline std::string name_of(weft::AoS /*layout*/) { return "AoS"; }
inline std::string name_of(weft::SoA /*layout*/) { return "SoA"; }
inline std::string name_of(weft::AoSoA<32> /*layout*/) { return "AoSoA32"; }
template <int Multiple>
std::string name_of(weft::PaddedAoS<Multiple> /*layout*/) {
  return Multiple == 1 ? "aligned" : "padded" + std::to_string(Multiple);
}
