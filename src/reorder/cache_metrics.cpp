// The cache models are meshoptimizer's, so that figures compare. Its own functions take only triangles, and
// count bytes in 32 bits.

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>
#include <vector>
#include <weft/reorder/metrics.hpp>

#include "exec/primitives.hpp"
#include "reorder/numbering.hpp"

namespace weft {
namespace {

/// The corners of the cells as they would be after an ordering.
class Corners {
 public:
  Corners(const Connectivity<Host>& cells, const Ordering<Host>& order)
      : list_(cells.list()),
        vertices_(order.vertices, cells.vertex_count()),
        cells_(order.cells, cells.size()) {}

  /// Calls `visit(new vertex)` for each corner of the new cells from `begin` up to `end`.
  template <class Visit>
  [[gnu::flatten]] void for_each(std::size_t begin, std::size_t end, const Visit& visit) const {
    const auto visit_all = [&visit, vertices = vertices_](std::span<const Index> ids) {
      if (vertices.is_as_it_is())
        for (const Index v : ids) visit(v);
      else
        for (const Index v : ids) visit(vertices.new_of(v));
    };
    if (begin == end) return;
    if (cells_.is_as_it_is())
      return visit_all({list_.ids + list_.start(begin), list_.ids + list_.start(end)});
    for (std::size_t c = begin; c < end; ++c) {
      if (c + detail::items_ahead < list_.size)
        detail::prefetch(list_[cells_.old_of(c + detail::items_ahead)].begin());
      visit_all(list_[cells_.old_of(c)]);
    }
  }

 private:
  detail::CellList list_;
  detail::Numbering vertices_;
  detail::Numbering cells_;
};

template <class T>
detail::Buffer<T> filled(std::size_t count, T value) {
  return detail::tabulate<T>(Cpu(1), count, [=](std::size_t) { return value; });
}

void require_vertex_bytes(std::size_t bytes) {
  if (bytes == 0) throw ArgumentError("a vertex cannot have 0 bytes");
  detail::require_at_most("bytes in a vertex", bytes, 4096);
}

/// Calls `visit(line)` for each line that a vertex lies in, and may repeat the last, which saves a branch.
template <std::size_t LineBytes, class Visit>
void for_each_line(Index vertex, std::size_t vertex_bytes, const Visit& visit) {
  const std::uint64_t first = vertex * vertex_bytes;
  visit(first / LineBytes);
  if (vertex_bytes > LineBytes) [[unlikely]]
    for (std::size_t byte = LineBytes; byte < vertex_bytes; byte += LineBytes)
      visit((first + byte) / LineBytes);
  visit((first + vertex_bytes - 1) / LineBytes);
}

/// What a range of cells fetches through a direct-mapped cache that starts empty. Only the first line in each
/// slot could have been a hit after the ranges before, so all ranges can be worked out at once.
struct Fetches {
  static constexpr std::size_t line_bytes = 64;
  static constexpr std::size_t slots = 2048;
  static constexpr std::uint64_t empty = ~std::uint64_t{0};

  std::array<std::uint64_t, slots> first, latest;
  std::uint64_t misses = 0;

  void run(const Corners& corners, std::size_t begin, std::size_t end, std::size_t vertex_bytes,
           bool* is_used) {
    first.fill(empty);
    latest.fill(empty);
    std::uint64_t count = 0;
    corners.for_each(begin, end, [=, &count, cache = latest.data(), first = first.data()](Index v) {
      std::atomic_ref(is_used[v]).store(true, std::memory_order_relaxed);
      for_each_line<line_bytes>(v, vertex_bytes, [&](std::uint64_t line) {
        if (cache[line % slots] == line) return;
        if (std::exchange(cache[line % slots], line) == empty) first[line % slots] = line;
        ++count;
      });
    });
    misses = count;
  }

  void append(const Fetches& next) {
    misses += next.misses;
    for (std::size_t slot = 0; slot < slots; ++slot) {
      if (next.first[slot] == empty) continue;
      if (std::exchange(latest[slot], next.latest[slot]) == next.first[slot]) --misses;
    }
  }
};

double ratio(std::uint64_t count, std::uint64_t per) {
  return per == 0 ? 0 : static_cast<double>(count) / per;
}

}  // namespace

double acmr(const Connectivity<Host>& cells, const Ordering<Host>& order, std::size_t cache_size) {
  const auto memory = filled<Index>(cells.vertex_count(), 0);
  Index* leaves_with_miss = memory.data();
  const std::size_t stay = std::min<std::size_t>(cache_size, max_count);
  std::size_t misses = 0;
  Corners(cells, order).for_each(0, cells.size(), [&](Index v) {
    if (leaves_with_miss[v] <= misses)
      leaves_with_miss[v] = std::min<std::size_t>(++misses + stay, max_count);
  });
  return ratio(misses, cells.size());
}

double overfetch(const Cpu& cpu, const Connectivity<Host>& cells, const Ordering<Host>& order,
                 std::size_t vertex_bytes) {
  require_vertex_bytes(vertex_bytes);
  const Corners corners(cells, order);
  if (cells.size() == 0) return 0;
  const std::size_t grain = cells.size() / cpu.threads() + 8192;
  const auto is_used = filled(cells.vertex_count(), false);
  std::vector<Fetches> ranges(detail::divide_up(cells.size(), grain));
  cpu.for_ranges(cells.size(), grain, [&](std::size_t begin, std::size_t end) {
    ranges[begin / grain].run(corners, begin, end, vertex_bytes, is_used.data());
  });
  Fetches& all = ranges.front();
  for (const Fetches& next : std::span(ranges).subspan(1)) all.append(next);
  const std::size_t vertices = std::count(is_used.data(), is_used.data() + is_used.size(), true);
  return ratio(all.misses * Fetches::line_bytes, vertices * vertex_bytes);
}

double lines_per_warp(const Cpu& cpu, const Connectivity<Host>& cells, const Ordering<Host>& order,
                      std::size_t vertex_bytes) {
  require_vertex_bytes(vertex_bytes);
  constexpr std::size_t warp = 32;
  constexpr std::size_t line_bytes = 128;
  const Corners corners(cells, order);
  const std::size_t warps = detail::divide_up(cells.size(), warp);
  std::atomic<std::uint64_t> touched = 0;
  cpu.for_ranges(warps, warps / cpu.threads() + 256, [&](std::size_t begin, std::size_t end) {
    const auto memory =
        filled<Index>(detail::divide_up(cells.vertex_count() * vertex_bytes, line_bytes), max_count);
    Index* latest_warp = memory.data();
    std::uint64_t count = 0;
    for (Index w = begin; w < end; ++w)
      corners.for_each(w * warp, std::min((w + 1) * warp, cells.size()), [&](Index v) {
        for_each_line<line_bytes>(v, vertex_bytes, [&](std::uint64_t line) {
          count += std::exchange(latest_warp[line], w) == w ? 0 : 1;
        });
      });
    touched += count;
  });
  return ratio(touched, warps);
}

}  // namespace weft
