#pragma once

#include <bit>
#include <weft/reorder/permutation.hpp>

#include "exec/primitives.hpp"

namespace weft::detail {

/// `old_of_new` must be a permutation, with the lifetime of a result.
template <class Exec>
Permutation<typename Exec::Space> with_inverse(const Exec& exec, Buffer<Index> old_of_new);

/// The items in ascending order of `key(item)`, which is below 2^`bits`. Ties keep their order. `keys` has
/// room for each, and `key` may read what an item has there.
template <class Exec, class Key, class KeyOf>
Permutation<typename Exec::Space> sorted_by(const Exec& exec, Buffer<Key> keys, int bits, const KeyOf& key) {
  Buffer<Index> order(exec, keys.size(), Lifetime::result);
  for_each(exec, keys.size(), [=, keyed = keys.data(), item = order.data()] WEFT_BACKEND(std::size_t i) {
    keyed[i] = key(i);
    item[i] = i;
  });
  sort_pairs(exec, keys, order, bits, Lifetime::result);
  return with_inverse(exec, std::move(order));
}

/// `order`, with its items brought together by ascending `groups[item]`, each of which is at most `highest`.
Permutation<Host> grouped(const Cpu& cpu, const Permutation<Host>& order, const Index* groups, Index highest);

}  // namespace weft::detail
