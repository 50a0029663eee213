// meshoptimizer runs on compact chunks of cells, in parallel and in the cache.

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>
#include <weft/reorder/orderings.hpp>

#include "reorder/make_permutation.hpp"
#include "topology/cell_access.hpp"
#include "topology/key_table.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t chunk_cells = 16384;

/// The optimiser's time for a vertex is the square of its valence, so a vertex gets a new name after this
/// many uses.
constexpr Index most_uses = 64;

/// A chunk's cells as triangles, over vertex names of its own.
class Chunk {
 public:
  /// Reorders the numbers of cells in `order`.
  void optimise(const CellList& cells, std::span<Index> order) {
    load(cells, order);
    if (first_triangle_.size() == corners_.size()) return;  // no vertex is used twice
    std::vector<Index> optimised(corners_.size());
    meshopt_optimizeVertexCache(optimised.data(), corners_.data(), corners_.size(), first_triangle_.size());

    // It returns corners, in their old order within each triangle, and not which triangle they were.
    const std::vector<Index> before(order.begin(), order.end());
    std::vector<bool> is_placed(order.size());
    auto next = order.begin();
    for (std::size_t i = 0; i < optimised.size(); i += 3) {
      Index* link = &first_triangle_[optimised[i]];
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
  struct Name {
    Index name;
    Index uses;
  };
  struct Triangle {
    Index cell;
    Index next;
  };

  Index name(Index v) {
    Name& known = by_vertex_.empty() ? names_[v] : by_vertex_[v];
    if (known.uses++ % most_uses == 0) {
      known.name = first_triangle_.size();
      first_triangle_.push_back(max_count);
    }
    return known.name;
  }

  void load(const CellList& cells, std::span<const Index> order) {
    names_.clear();
    by_vertex_.assign(cells.vertex_count <= 4 * chunk_cells ? cells.vertex_count : 0, {});
    first_triangle_.clear();
    triangles_.clear();
    corners_.clear();
    triangles_.reserve(order.size());
    corners_.reserve(3 * order.size());
    for (Index c = 0; c < order.size(); ++c) {
      if (c + items_ahead < order.size()) prefetch(cells[order[c + items_ahead]].begin());
      const CellIds cell = cells[order[c]];
      for (Index k = 2; k < cell.size(); ++k) {
        const std::array names{name(cell[0]), name(cell[k - 1]), name(cell[k])};
        for (const Index corner : names) corners_.push_back(corner);
        triangles_.push_back({c, std::exchange(first_triangle_[names[0]], triangles_.size())});
      }
    }
  }

  KeyTable<Name> names_;
  std::vector<Name> by_vertex_;        // in place of the table, where the mesh has few
  std::vector<Index> first_triangle_;  // of those that start at each name
  std::vector<Triangle> triangles_;
  std::vector<Index> corners_;
};

}  // namespace

Permutation<Host> cache_order_of_cells(const Cpu& cpu, const CellList& cells,
                                       const std::function<Permutation<Host>()>& nearby) {
  Buffer<Index> order(cpu, cells.size, Lifetime::result);
  const std::size_t chunks = divide_up(cells.size, chunk_cells);
  if (chunks > 1)
    cpu.copy_bytes(order.data(), nearby().old_of_new().data(), cells.size * sizeof(Index));
  else
    std::ranges::iota(order.data(), order.data() + cells.size, 0U);
  cpu.for_ranges(cells.size, (chunks / (4 * cpu.threads()) + 1) * chunk_cells,
                 [&](std::size_t begin, std::size_t end) {
                   Chunk chunk;
                   for (; begin < end; begin += chunk_cells)
                     chunk.optimise(cells, {order.data() + begin, std::min(chunk_cells, end - begin)});
                 });
  return with_inverse(cpu, std::move(order));
}

Permutation<Host> first_use_order(const Cpu& cpu, const CellList& cells, const Permutation<Host>& order) {
  Buffer<Index> old_of_new(cpu, cells.vertex_count, Lifetime::result);
  const auto marks = tabulate<bool>(cpu, cells.vertex_count, [](std::size_t) { return false; });
  std::size_t count = 0;
  const auto list = [&count, size = marks.size(), listed = old_of_new.data(),
                     is_listed = marks.data()](Index v) {
    if (count == size) return;
    listed[count] = v;
    count += std::exchange(is_listed[v], true) ? 0 : 1;
  };
  const Index* old_cell = order.old_of_new().data();
  with_cells(cells, [&](const auto access) {
    for (std::size_t c = 0; c < cells.size; ++c) {
      if (c + items_ahead < cells.size) prefetch(access[old_cell[c + items_ahead]].begin());
      for (const Index v : access[old_cell[c]]) list(v);
    }
  });
  for (Index v = 0; v < cells.vertex_count; ++v) list(v);
  return with_inverse(cpu, std::move(old_of_new));
}

}  // namespace weft::detail
