#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <weft/exec/cpu.hpp>
#include <weft/mesh/host_vector.hpp>

namespace weft::detail {

/// Brings equal things together by way of their lowest vertex. `list(put)` calls `put(vertex, make)` for each
/// thing, where `make()` gives its `Item`; it is run twice. Then `visit` gets the items of each vertex,
/// sorted, on any thread. Returns how many things there are.
template <class Item, class List, class Visit>
std::size_t for_each_bucket(const Cpu& cpu, std::size_t vertices, const List& list, const Visit& visit) {
  HostVector<std::size_t> ends(vertices, 0);
  list([&](Index vertex, const auto& /*make*/) { ++ends[vertex]; });
  HostVector<Item> items(std::reduce(ends.begin(), ends.end()));
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  list([&](Index vertex, const auto& make) { items[ends[vertex]++] = make(); });
  for_each(cpu, vertices, [&](std::size_t vertex) {
    const std::span bucket(items.data() + (vertex == 0 ? 0 : ends[vertex - 1]), items.data() + ends[vertex]);
    std::sort(bucket.begin(), bucket.end());
    visit(bucket);
  });
  return items.size();
}

/// Calls `visit` with each run of items that have the same `key`.
template <class Item, class Key, class Visit>
void for_each_run(std::span<Item> items, const Key& key, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    while (end < items.size() && key(items[end]) == key(items[begin])) ++end;
    visit(items.subspan(begin, end - begin));
  }
}

}  // namespace weft::detail
