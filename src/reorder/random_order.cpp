#include <weft/reorder/orderings.hpp>

#include "math/mix.hpp"
#include "reorder/make_permutation.hpp"

namespace weft {
namespace {

/// The SplitMix64 generator of G. Steele, D. Lea and C. Flood (2014), which gives any draw directly.
std::uint64_t draw(std::uint64_t seed, std::uint64_t number) {
  return detail::mix(seed + number * 0x9e3779b97f4a7c15);
}

}  // namespace

Permutation<Host> random_order(const Cpu& cpu, std::size_t count, std::uint64_t seed) {
  detail::require_at_most("items to order", count, max_count);
  return detail::sorted_by(cpu, detail::Buffer<std::uint64_t>(cpu, count), 64,
                           [=](std::size_t i) { return draw(seed, i); });
}

Ordering<Host> random_order(const Cpu& cpu, const Connectivity<Host>& cells, std::uint64_t seed) {
  return {random_order(cpu, cells.vertex_count(), seed), random_order(cpu, cells.size(), ~seed)};
}

}  // namespace weft
