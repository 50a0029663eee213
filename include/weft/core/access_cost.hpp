#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <vector>
#include <weft/core/layout.hpp>

namespace weft {

/// What a pass over some components of every item costs, in bytes.
struct AccessCost {
  double used = 0;            ///< For each item.
  double moved = 0;           ///< For each item, since memory moves in whole sectors.
  std::size_t warp_span = 0;  ///< Of the sectors that hold the first component of 32 consecutive items.

  constexpr double efficiency() const { return moved > 0 ? used / moved : 1; }
};

/// The cost of reading, or of writing, these components of items of `N` scalars. Sectors have 32 bytes on a
/// GPU, and a CPU's cache lines 64: `access_cost<float, 7, AoS>({3, 4, 5, 6}).efficiency()` is 16 / 28.
template <class T, int N, Layout L>
constexpr AccessCost access_cost(std::initializer_list<int> components, std::size_t sector_bytes = 32,
                                 L layout = {}) {
  using Own = std::conditional_t<std::is_same_v<L, Separate>, SoA, L>;
  const Shape shape{std::max<std::size_t>(256, detail::tile_of<L>()), N};
  const auto bytes_touched = [&](std::size_t items, const int* first, const int* last) {
    std::vector<std::size_t> sectors;
    for (; first != last; ++first) {
      for (std::size_t i = 0; i < items; ++i) {
        if constexpr (std::is_same_v<Own, L>)
          sectors.push_back(layout.offset(shape, i, *first) * sizeof(T) / sector_bytes);
        else
          sectors.push_back(Own::offset(shape, i, *first) * sizeof(T) / sector_bytes);
      }
    }
    std::sort(sectors.begin(), sectors.end());
    return (std::unique(sectors.begin(), sectors.end()) - sectors.begin()) * sector_bytes;
  };
  if (components.size() == 0) return {};
  return {static_cast<double>(components.size() * sizeof(T)),
          static_cast<double>(bytes_touched(shape.items, components.begin(), components.end())) / shape.items,
          bytes_touched(32, components.begin(), components.begin() + 1)};
}

}  // namespace weft
