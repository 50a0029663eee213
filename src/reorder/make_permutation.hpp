#pragma once

#include <bit>
#include <weft/reorder/permutation.hpp>

#include "exec/primitives.hpp"

namespace weft::detail {

/// `old_of_new` must be a permutation, with the lifetime of a result.
template <class Exec>
Permutation<typename Exec::Space> with_inverse(const Exec& exec, Buffer<Index> old_of_new);

/// The items in ascending order of their keys, which are below 2^`bits`. Ties keep their order.
template <class Exec, class Key>
Permutation<typename Exec::Space> sorted_by(const Exec& exec, Buffer<Key> keys, int bits) {
  require_at_most("items to order", keys.size(), max_count);
  Buffer<Index> order(exec, keys.size(), Lifetime::result);
  for_each(exec, keys.size(), [item = order.data()] WEFT_BACKEND(std::size_t i) { item[i] = i; });
  sort_pairs(exec, keys, order, bits, Lifetime::result);
  return with_inverse(exec, std::move(order));
}

/// `order`, with its items brought together by ascending `groups[item]`, each of which is at most `highest`.
Permutation<Host> grouped(const Cpu& cpu, const Permutation<Host>& order, const Index* groups, Index highest);

}  // namespace weft::detail
