// The cache models are meshoptimizer's, so that figures compare. Its own functions take only triangles, and
// count bytes in 32 bits.

#include <algorithm>
#include <array>
#include <atomic>
#include <vector>
#include <weft/reorder/metrics.hpp>

#include "exec/primitives.hpp"
#include "reorder/numbering.hpp"

namespace weft {
namespace {

/// Calls `visit(new vertex)` for each corner of the new cells from `begin` up to `end`.
template <class Visit>
void for_each_corner(const Connectivity<Host>& cells, const Ordering<Host>& order, std::size_t begin,
                     std::size_t end, const Visit& visit) {
  const detail::Numbering of_vertices(order.vertices, cells.vertex_count());
  const detail::Numbering of_cells(order.cells, cells.size());
  const detail::CellList list = cells.list();
  for (std::size_t c = begin; c < end; ++c) {
    if (c + detail::items_ahead < end)
      detail::prefetch(list[of_cells.old_of(c + detail::items_ahead)].begin());
    for (const Index v : list[of_cells.old_of(c)]) visit(of_vertices.new_of(v));
  }
}

void require_vertex_bytes(std::size_t bytes) {
  if (bytes == 0) throw ArgumentError("a vertex cannot have 0 bytes");
  detail::require_at_most("bytes in a vertex", bytes, 4096);
}

/// Calls `visit(line)` for each line that a vertex lies in.
template <class Visit>
void for_each_line(Index vertex, std::size_t vertex_bytes, std::size_t line_bytes, const Visit& visit) {
  for (std::uint64_t line = vertex * vertex_bytes / line_bytes;
       line * line_bytes < (vertex + 1UL) * vertex_bytes; ++line)
    visit(line);
}

double ratio(std::uint64_t count, std::uint64_t per) {
  return per == 0 ? 0 : static_cast<double>(count) / per;
}

}  // namespace

double acmr(const Connectivity<Host>& cells, const Ordering<Host>& order, std::size_t cache_size) {
  std::vector<Index> came_with_miss(cells.vertex_count());
  Index misses = 0;
  for_each_corner(cells, order, 0, cells.size(), [&](Index v) {
    if (came_with_miss[v] == 0 || misses - came_with_miss[v] >= cache_size) came_with_miss[v] = ++misses;
  });
  return ratio(misses, cells.size());
}

double overfetch(const Connectivity<Host>& cells, const Ordering<Host>& order, std::size_t vertex_bytes) {
  require_vertex_bytes(vertex_bytes);
  constexpr std::size_t line_bytes = 64;
  std::vector<std::uint64_t> cache(128 * 1024 / line_bytes, ~std::uint64_t{0});
  std::vector<std::uint8_t> is_used(cells.vertex_count());
  std::uint64_t fetched = 0;
  for_each_corner(cells, order, 0, cells.size(), [&](Index v) {
    is_used[v] = 1;
    for_each_line(v, vertex_bytes, line_bytes, [&](std::uint64_t line) {
      fetched += std::exchange(cache[line % (128 * 1024 / line_bytes)], line) == line ? 0 : line_bytes;
    });
  });
  return ratio(fetched, std::ranges::count(is_used, 1) * vertex_bytes);
}

double lines_per_warp(const Cpu& cpu, const Connectivity<Host>& cells, const Ordering<Host>& order,
                      std::size_t vertex_bytes) {
  require_vertex_bytes(vertex_bytes);
  constexpr std::size_t warp = 32;
  constexpr std::size_t line_bytes = 128;
  const std::size_t warps = detail::divide_up(cells.size(), warp);
  std::atomic<std::uint64_t> touched = 0;
  cpu.for_ranges(warps, warps / cpu.threads() + 256, [&](std::size_t begin, std::size_t end) {
    std::vector<Index> latest_warp(detail::divide_up(cells.vertex_count() * vertex_bytes, line_bytes),
                                   max_count);
    std::uint64_t count = 0;
    for (Index w = begin; w < end; ++w)
      for_each_corner(cells, order, w * warp, std::min((w + 1) * warp, cells.size()), [&](Index v) {
        for_each_line(v, vertex_bytes, line_bytes,
                      [&](std::uint64_t line) { count += std::exchange(latest_warp[line], w) == w ? 0 : 1; });
      });
    touched += count;
  });
  return ratio(touched, warps);
}

}  // namespace weft
