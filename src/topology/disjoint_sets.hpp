#pragma once

#include <atomic>
#include <utility>

#include "exec/primitives.hpp"

namespace weft::detail {

/// Sets of vertices that threads can join at once. A vertex points to a lower one of its set, or to itself.
class DisjointSets {
 public:
  DisjointSets(const Cpu& cpu, std::size_t size)
      : parents_(tabulate<Index>(cpu, size, [](std::size_t vertex) { return vertex; })) {}

  Index root_of(Index vertex) const {
    for (Index above = 0; (above = parent(vertex).load(relaxed)) != vertex;) {
      const Index higher = parent(above).load(relaxed);
      if (higher == above) return above;
      parent(std::exchange(vertex, higher)).store(higher, relaxed);
    }
    return vertex;
  }

  /// Returns a vertex at or near the root of the two.
  Index join(Index a, Index b) const {
    for (b = root_of(b); a != b; b = root_of(b)) {
      a = root_of(a);
      if (a > b) std::swap(a, b);
      if (Index root = b; a == b || parent(b).compare_exchange_strong(root, a, relaxed)) break;
    }
    return a;
  }

  bool is_root(Index vertex) const { return parent(vertex).load(relaxed) == vertex; }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  std::atomic_ref<Index> parent(Index vertex) const { return std::atomic_ref(parents_.data()[vertex]); }

  Buffer<Index> parents_;
};

}  // namespace weft::detail
