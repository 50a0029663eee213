#include <algorithm>
#include <array>
#include <utility>
#include <weft/topology/adjacency.hpp>

#include "exec/primitives.hpp"
#include "topology/cell_access.hpp"

namespace weft {

using namespace detail;

Adjacency::Adjacency(Buffer<Index> offsets, Buffer<Index> entries)
    : offsets_(offsets.data(), offsets.size()),
      entries_(entries.data(), offsets_.back()),
      memory_(std::make_shared<std::array<Buffer<Index>, 2>>(
          std::array{std::move(offsets), std::move(entries)})) {}

// A counting sort. Each range of cells counts for itself, so there are only so many that the counts take no
// more memory than the cells do.
Adjacency vertex_cells(const Cpu& cpu, const Connectivity<Host>& connected) {
  const CellList& list = connected.list();
  Buffer<Index> cells(cpu, list.corner_count + items_ahead);
  const std::size_t vertices = list.vertex_count;
  const std::size_t most = std::min<std::size_t>(cpu.threads(), list.corner_count / (vertices + 1) + 1);
  const std::size_t grain = std::max<std::size_t>(16384, divide_up(list.size, most));
  const std::size_t ranges = divide_up(list.size, grain);
  const Buffer<Index> places(cpu, ranges * vertices);
  const auto places_of = [=, all = places.data()](std::size_t range) { return all + range * vertices; };

  cpu.for_ranges(list.size, grain, [&](std::size_t begin, std::size_t end) {
    Index* counts = places_of(begin / grain);
    std::fill_n(counts, vertices, 0);
    std::for_each(list.ids + list.start(begin), list.ids + list.start(end), [=](Index v) { ++counts[v]; });
  });
  Buffer<Index> starts = run_starts(cpu, vertices, [=](std::size_t v) {
    Index count = 0;
    for (std::size_t range = 0; range < ranges; ++range) count += places_of(range)[v];
    return count;
  });
  for_each(cpu, vertices, [=, start = starts.data()](std::size_t v) {
    Index next = start[v];
    for (std::size_t range = 0; range < ranges; ++range) next += std::exchange(places_of(range)[v], next);
  });
  cpu.for_ranges(list.size, grain, [&](std::size_t begin, std::size_t end) {
    with_cells(list, [=, next = places_of(begin / grain), listed = cells.data()](const auto access) {
      for (std::size_t c = begin; c < end; ++c) {
        if (c + 8 < end)
          for (const Index v : access[c + 8]) prefetch(listed + next[v]);
        for (const Index v : access[c]) listed[next[v]++] = c;
      }
    });
  });
  std::fill_n(cells.data() + list.corner_count, items_ahead, 0);  // for loops that prefetch
  return {std::move(starts), std::move(cells)};
}

}  // namespace weft
