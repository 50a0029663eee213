#pragma once

// Which vertices each patch names, from a list of its mentions of them. Both kinds of plan start from this.

#include <bit>
#include <cstdint>

#include "exec/backend.hpp"

namespace weft::detail {

/// A patch and a vertex in one number, which sorts by the patch first.
struct Mention {
  int vertex_bits;

  explicit Mention(std::size_t vertex_count) : vertex_bits(std::bit_width(vertex_count)) {}
  WEFT_HD std::uint64_t key(std::uint64_t patch, Index vertex) const { return patch << vertex_bits | vertex; }
  WEFT_HD std::size_t patch(std::uint64_t key) const { return key >> vertex_bits; }
  WEFT_HD Index vertex(std::uint64_t key) const { return key & ((std::uint64_t{1} << vertex_bits) - 1); }
};

/// Sorts the mentions, and their values with them. Returns the number of runs of equal keys that start before
/// each, and then the total. Runs longer than `longest` may be cut, and none stays twice as long.
template <class Exec>
Buffer<Index> rank_mentions(const Exec& exec, Mention mention, std::size_t patches,
                            Buffer<std::uint64_t>& keys, Buffer<Index>& values,
                            std::size_t longest = max_count) {
  sort_pairs(exec, keys, values, mention.vertex_bits + std::bit_width(patches));
  const std::uint64_t* key = keys.data();
  return run_starts(exec, keys.size(), [=] WEFT_BACKEND(std::size_t i) -> Index {
    return i == 0 || key[i] != key[i - 1] || (i >= longest && key[i] == key[i - longest] && i % longest == 0);
  });
}

}  // namespace weft::detail
