#pragma once

// Layouts as people index them by hand, with no help from Weft.

#include <string>
#include <type_traits>
#include <weft/core/layout.hpp>
#include <weft/core/view.hpp>

template <class T, int N, class L>
struct PlainArray {
  static constexpr bool has_records = !std::is_same_v<L, weft::SoA> && !std::is_same_v<L, weft::AoSoA<32>>;
  struct alignas(weft::detail::item_alignment<L, T, N>()) Record {
    T scalars[L::offset({2, N}, 1, 0)];
  };

  T* data;
  std::size_t size;

  WEFT_HD Record& record(std::size_t i) const { return reinterpret_cast<Record*>(data)[i]; }

  WEFT_HD T& at(std::size_t i, int c) const {
    if constexpr (has_records) return record(i).scalars[c];
    return data[std::is_same_v<L, weft::SoA> ? c * size + i : i / 32 * (32 * N) + 32 * c + i % 32];
  }

  WEFT_HD weft::Vec<T, N> get(std::size_t i) const {
    weft::Vec<T, N> item{};
    for (int c = 0; c < N; ++c) item[c] = at(i, c);
    return item;
  }

  WEFT_HD void set(std::size_t i, const weft::Vec<T, N>& item) const {
    for (int c = 0; c < N; ++c) at(i, c) = item[c];
  }

  /// A record moves whole, so that its alignment can give wide loads and stores.
  WEFT_HD void add(std::size_t i, const weft::Vec<T, N>& offset) const {
    if constexpr (has_records) {
      Record moved = record(i);
      for (int c = 0; c < N; ++c) moved.scalars[c] += offset[c];
      record(i) = moved;
    } else {
      set(i, get(i) + offset);
    }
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
