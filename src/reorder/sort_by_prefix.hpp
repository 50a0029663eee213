#pragma once

// The first 32 bits of curve keys tell most points apart. Sorting by those, and then ranking the few that
// share them, takes a GPU half the time of a whole radix sort.

#include <optional>

#include "exec/backend.hpp"

namespace weft::detail {

/// The same order as a stable sort of the keys, or nothing if too many share a prefix.
template <class Exec, class KeyOf>
std::optional<Buffer<Index>> sort_by_prefix(const Exec& exec, std::size_t count, int bits, const KeyOf& key) {
  constexpr std::size_t longest_run = 64;
  Buffer<std::uint32_t> prefixes(exec, count);
  const Buffer<std::uint32_t> suffixes(exec, count);
  std::uint32_t* suffix = suffixes.data();
  Buffer<Index> items(exec, count);
  const Buffer<Index> is_crowded(exec, 1);
  for_each(exec, count,
           [=, prefix = prefixes.data(), item = items.data(), flag = is_crowded.data()]
           WEFT_BACKEND(std::size_t i) {
             const std::uint64_t whole = key(i);
             prefix[i] = whole >> (bits - 32);
             suffix[i] = static_cast<std::uint32_t>(whole);
             item[i] = i;
             if (i == 0) *flag = 0;
           });
  sort_pairs(exec, prefixes, items, 32);

  Buffer<Index> order(exec, count, Lifetime::result);
  for_each(exec, count,
           [=, prefix = prefixes.data(), item = items.data(), flag = is_crowded.data(), ranked = order.data()]
           WEFT_BACKEND(std::size_t i) {
             const auto is_in_run = [&](std::size_t j) { return j < count && prefix[j] == prefix[i]; };
             if (is_in_run(i + longest_run) || is_in_run(i - longest_run)) {
               *flag = 1;
               return;
             }
             std::size_t place = i;
             const std::uint32_t own = is_in_run(i - 1) || is_in_run(i + 1) ? suffix[item[i]] : 0;
             for (std::size_t j = i - 1; is_in_run(j); --j) place -= suffix[item[j]] > own ? 1 : 0;
             for (std::size_t j = i + 1; is_in_run(j); ++j) place += suffix[item[j]] < own ? 1 : 0;
             ranked[place] = item[i];
           });
  if (fetch(exec, is_crowded.data()) != 0) return std::nullopt;
  return order;
}

}  // namespace weft::detail
