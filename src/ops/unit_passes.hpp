#pragma once

// Normals in vector lanes. One loop from the gather to the store is too long a chain for a CPU to overlap its
// rounds, and takes half as long again as these three short ones.

#include <span>

#include "exec/simd.hpp"
#include "math/direction.hpp"

namespace weft::detail {

/// Lists the items whose lanes gave a result that cannot be trusted. They are done again after the loops,
/// where that takes no registers from them.
template <std::size_t Most>
class Doubtful {
 public:
  template <class Mask>
  void note(std::size_t first, const Mask& trusted) {
    if (all_lanes(trusted)) [[likely]]
      return;
    WEFT_UNROLL
    for (int lane = 0; lane < lane_count<Mask>; ++lane)
      if (!trusted[lane]) items_[count_++] = first + lane;
  }

  std::span<const Index> items() const { return {items_, count_}; }

 private:
  std::size_t count_ = 0;
  Index items_[Most];
};

/// For each vector of items from `begin` up to `end`, whose first item is i: `find(i)` gives an object with a
/// `sum` and `trusted(squared length)`, and `store(i, normals)` takes the sums at unit length. `prefetch(i)`
/// runs while the divider is busy.
template <class Number, std::size_t Most, class Find, class Prefetch, class Store>
void unit_passes(std::size_t begin, std::size_t end, Doubtful<Most>& doubtful, const Find& find,
                 const Prefetch& prefetch, const Store& store) {
  constexpr std::size_t width = lane_count<Number>;
  constexpr std::size_t batch = 16;
  for (; begin < end; begin += batch * width) {
    const std::size_t count = lesser(batch, (end - begin + width - 1) / width);
    decltype(find(0)) found[batch];
    Number factors[batch];
    for (std::size_t i = 0; i < count; ++i) found[i] = find(begin + i * width);
    for (std::size_t i = 0; i < count; ++i) {
      const Number squared = dot(found[i].sum, found[i].sum);
      doubtful.note(begin + i * width, found[i].trusted(squared));
      factors[i] = unit_factor(squared);
      prefetch(begin + i * width);
    }
    for (std::size_t i = 0; i < count; ++i) store(begin + i * width, unit_by(found[i].sum, factors[i]));
  }
}

}  // namespace weft::detail
