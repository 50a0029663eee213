// meshoptimizer runs on compact chunks of cells, in parallel and in the cache.

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <vector>
#include <weft/reorder/orderings.hpp>

#include "reorder/make_permutation.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t chunk_cells = 16384;

/// The optimiser's time for a vertex is the square of its valence, so a vertex gets a new name after this
/// many uses.
constexpr Index most_uses = 64;

/// A chunk's cells as triangles, over vertex names of its own.
class Chunk {
 public:
  explicit Chunk(std::size_t vertex_count) : name_of_(vertex_count, max_count) {}

  /// Reorders the numbers of cells in `order`.
  void optimise(const CellList& cells, std::span<Index> order) {
    load(cells, order);
    std::vector<Index> optimised(corners_.size());
    meshopt_optimizeVertexCache(optimised.data(), corners_.data(), corners_.size(), vertices_.size());

    // It returns corners, in their old order within each triangle, and not which triangle they were.
    const std::vector<Index> before(order.begin(), order.end());
    std::vector<bool> is_placed(order.size());
    auto next = order.begin();
    for (std::size_t i = 0; i < optimised.size(); i += 3) {
      Index* link = &vertices_[optimised[i]].first_triangle;
      while (!std::equal(&optimised[i], &optimised[i] + 3, &corners_[3UL * *link]))
        link = &triangles_[*link].next;
      const Triangle found = triangles_[*link];
      *link = found.next;
      if (!is_placed[found.cell]) *next++ = before[found.cell];
      is_placed[found.cell] = true;
    }
    for (std::size_t c = 0; c < before.size(); ++c)
      if (!is_placed[c]) *next++ = before[c];
  }

 private:
  struct Vertex {
    Index number;
    Index uses;
    Index first_triangle;  // of those that start at it
  };
  struct Triangle {
    Index cell;
    Index next;
  };

  Index name(Index v) {
    Index& known = name_of_[v];
    if (known >= vertices_.size() || vertices_[known].number != v || vertices_[known].uses == most_uses) {
      known = vertices_.size();
      vertices_.push_back({v, 0, max_count});
    }
    ++vertices_[known].uses;
    return known;
  }

  void load(const CellList& cells, std::span<const Index> order) {
    vertices_.clear();
    triangles_.clear();
    corners_.clear();
    for (Index c = 0; c < order.size(); ++c) {
      if (c + items_ahead < order.size()) prefetch(cells[order[c + items_ahead]].begin());
      const CellIds cell = cells[order[c]];
      for (Index k = 2; k < cell.size(); ++k) {
        const std::array names{name(cell[0]), name(cell[k - 1]), name(cell[k])};
        corners_.insert(corners_.end(), names.begin(), names.end());
        triangles_.push_back({c, std::exchange(vertices_[names[0]].first_triangle, triangles_.size())});
      }
    }
  }

  std::vector<Index> name_of_;
  std::vector<Vertex> vertices_;
  std::vector<Triangle> triangles_;
  std::vector<Index> corners_;
};

}  // namespace

Permutation<Host> cache_order_of_cells(const Cpu& cpu, const CellList& cells,
                                       const Permutation<Host>& nearby) {
  Buffer<Index> order(cpu, cells.size, Lifetime::result);
  cpu.copy_bytes(order.data(), nearby.old_of_new().data(), cells.size * sizeof(Index));
  const std::size_t chunks = divide_up(cells.size, chunk_cells);
  cpu.for_ranges(cells.size, (chunks / (4 * cpu.threads()) + 1) * chunk_cells,
                 [&](std::size_t begin, std::size_t end) {
                   Chunk chunk(cells.vertex_count);
                   for (; begin < end; begin += chunk_cells)
                     chunk.optimise(cells, {order.data() + begin, std::min(chunk_cells, end - begin)});
                 });
  return with_inverse(cpu, std::move(order));
}

Permutation<Host> first_use_order(const Cpu& cpu, const CellList& cells, const Permutation<Host>& order) {
  std::vector<Index> listed(cells.vertex_count + 1);
  std::vector<std::uint8_t> is_listed(cells.vertex_count);
  std::size_t count = 0;
  const auto list = [&](Index v) {
    listed[count] = v;
    count += std::exchange(is_listed[v], 1) ^ 1;
  };
  const Index* old_cell = order.old_of_new().data();
  for (std::size_t c = 0; c < cells.size; ++c) {
    if (c + items_ahead < cells.size) prefetch(cells[old_cell[c + items_ahead]].begin());
    for (const Index v : cells[old_cell[c]]) list(v);
  }
  for (Index v = 0; v < cells.vertex_count; ++v) list(v);
  return with_inverse(
      cpu, tabulate<Index>(cpu, count, [&](std::size_t i) { return listed[i]; }, Lifetime::result));
}

}  // namespace weft::detail
