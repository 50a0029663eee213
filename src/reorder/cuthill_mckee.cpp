#include "reorder/cuthill_mckee.hpp"

#include <algorithm>
#include <bit>
#include <vector>
#include <weft/reorder/orderings.hpp>

#include "reorder/make_permutation.hpp"

namespace weft {
namespace detail {
namespace {

/// Quick on the two or three new neighbours of most vertices, for which std::stable_sort would allocate.
template <class Key>
void sort_stably(std::span<Index> items, const Key& key) {
  if (items.size() > 32) {
    if (!std::ranges::is_sorted(items, {}, key)) std::ranges::stable_sort(items, {}, key);
    return;
  }
  for (std::size_t i = 1; i < items.size(); ++i)
    for (std::size_t j = i; j > 0 && key(items[j]) < key(items[j - 1]); --j)
      std::swap(items[j], items[j - 1]);
}

/// One component, numbered outwards from one of its vertices. New neighbours come by ascending degree.
class Sweep {
 public:
  explicit Sweep(const Graph& graph)
      : graph_(graph), is_reached_(graph.size()), queue_(Cpu(1), graph.size()) {}

  /// `start` is in the component of the last run, or in a new one.
  void run(Index start) {
    Index* queue = queue_.data();
    std::uint8_t* is_reached = is_reached_.data();
    const Index* offsets = graph_.offsets().data();
    const Index* neighbours = graph_.entries().data();
    const auto degree = [=](Index v) { return offsets[v + 1] - offsets[v]; };
    if (has_reached(start))
      for (const Index v : order()) is_reached[v] = 0;
    is_reached[queue[0] = start] = 1;
    std::size_t size = 1;
    std::size_t bandwidth = 0;
    levels_ = 0;
    for (std::size_t i = 0, level_end = 0; i < size; ++i) {
      if (i == level_end) {
        last_level_ = std::exchange(level_end, size);
        ++levels_;
      }
      if (i + 16 < size) prefetch(offsets + queue[i + 16]);
      if (i + 8 < size) {
        prefetch(neighbours + offsets[queue[i + 8]]);
        prefetch(neighbours + offsets[queue[i + 8] + 1]);
      }
      const std::size_t first = size;
      const Index* end = neighbours + offsets[queue[i] + 1];
      for (const Index* row = neighbours + offsets[queue[i]]; row < end;) {
        // A store for each neighbour would hold up the load for the next.
        const Index* part = std::exchange(row, row + std::min<std::ptrdiff_t>(end - row, 64));
        std::uint64_t fresh = 0;
        for (const Index* other = row; other != part;) fresh = 2 * fresh + (is_reached[*--other] ^ 1);
        for (; fresh != 0; fresh &= fresh - 1) is_reached[queue[size++] = part[std::countr_zero(fresh)]] = 1;
      }
      sort_stably({queue + first, queue + size}, degree);
      bandwidth = std::max(bandwidth, size - 1 - i);
    }
    size_ = size;
    bandwidth_ = bandwidth;
  }

  /// In this run, or in one through another component.
  bool has_reached(Index v) const { return is_reached_[v] != 0; }
  std::span<const Index> order() const { return {queue_.data(), size_}; }
  std::span<const Index> last_level() const { return order().subspan(last_level_); }
  std::size_t levels() const { return levels_; }
  std::size_t bandwidth() const { return bandwidth_; }

 private:
  const Graph& graph_;
  std::vector<std::uint8_t> is_reached_;
  Buffer<Index> queue_;
  std::size_t size_ = 0;
  std::size_t last_level_ = 0;
  std::size_t levels_ = 0;
  std::size_t bandwidth_ = 0;
};

/// `component(v)` returns the vertices of the component that v is the lowest of, in order.
template <class Component>
Buffer<Index> by_components(const Cpu& cpu, const Graph& graph, const Sweep& sweep,
                            const Component& component) {
  Buffer<Index> order(cpu, graph.size(), Lifetime::result);
  Index* next = order.data();
  for (Index v = 0; v < graph.size(); ++v) {
    if (!sweep.has_reached(v)) next = std::ranges::copy(component(v), next).out;
  }
  return order;
}

}  // namespace

Permutation<Host> breadth_first_order(const Cpu& cpu, const Graph& graph) {
  Sweep sweep(graph);
  return with_inverse(cpu, by_components(cpu, graph, sweep, [&](Index v) {
                        sweep.run(v);
                        return sweep.order();
                      }));
}

}  // namespace detail

Permutation<Host> rcm_order(const Cpu& cpu, const Graph& graph) {
  detail::Sweep sweep(graph);
  const detail::Buffer<Index> best(cpu, graph.size());
  // Each sweep starts where the last one ended, as in George and Liu's search for a peripheral vertex. The
  // two ends of a mesh can give very different bandwidths, so the best sweep is kept, and not the last.
  auto order = detail::by_components(cpu, graph, sweep, [&](Index start) -> std::span<const Index> {
    std::size_t least_bandwidth = max_count;
    Index start_before = max_count;
    for (std::size_t round = 0, levels = 0; round < 8; ++round) {
      sweep.run(start);
      if (sweep.bandwidth() < least_bandwidth) {
        least_bandwidth = sweep.bandwidth();
        std::ranges::copy(sweep.order(), best.data());
      }
      if (std::exchange(levels, sweep.levels()) >= sweep.levels() && round >= 2) break;
      const Index next = std::ranges::min(sweep.last_level(), {}, [&](Index v) { return graph[v].size(); });
      if (next == start || next == start_before) break;
      start_before = std::exchange(start, next);
    }
    return {best.data(), sweep.order().size()};
  });
  std::reverse(order.data(), order.data() + order.size());
  return detail::with_inverse(cpu, std::move(order));
}

Ordering<Host> rcm_order(const Cpu& cpu, const Connectivity<Host>& cells) {
  return order_cells(cpu, cells, rcm_order(cpu, Graph(cpu, cells)));
}

}  // namespace weft
