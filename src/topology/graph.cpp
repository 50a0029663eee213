#include <algorithm>
#include <array>
#include <vector>
#include <weft/topology/graph.hpp>

#include "exec/primitives.hpp"
#include "exec/simd.hpp"
#include "topology/cell_access.hpp"

namespace weft {
namespace detail {
namespace {

/// Finds the neighbours of one vertex after another.
class RowBuilder {
 public:
  RowBuilder(const Cpu& cpu, std::size_t vertex_count) : latest_place_(cpu, vertex_count) {}

  /// Appends the row to `rows`, and returns its length.
  template <class Cells>
  Index add_row(Index vertex, const Cells cells, std::span<const Index> star, std::vector<Index>& rows) {
    std::size_t most = padding;
    for (const Index cell : star) most += cells[cell].size();
    if (found_.size() < most) found_.resize(2 * most);
    Index* found = found_.data();
    Index* latest_place = latest_place_.data();

    // Marking and testing in one loop would stall on loads that follow stores to the same place.
    std::size_t listed = 0;
    for (const Index& cell : star) {
      prefetch(cells[(&cell)[items_ahead]].begin());
      for (const Index other : cells[cell]) {
        latest_place[other] = listed;
        found[listed++] = other;
      }
    }
    latest_place[vertex] = max_count;
    Index count = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < listed; ++i) {
      const Index other = found[i];
      found[count] = other;
      count += latest_place[other] == static_cast<Index>(i) ? 1 : 0;
    }
    rows.resize(rows.size() + count);
    copy_sorted(found, count, rows.data() + rows.size() - count);
    return count;
  }

 private:
  static constexpr Index padding = 32;

  /// Counting the smaller ones has no branch to mispredict, and so is quicker on a short row.
  static void copy_sorted(Index* distinct, Index count, Index* to) {
    if (count > padding) {
      std::sort(distinct, distinct + count);
      std::copy_n(distinct, count, to);
      return;
    }
    std::array<Index, padding> ranks{};
    for (Index i = 0; i < count; ++i)
      for (Index j = 0; j < padding; ++j) ranks[j] += distinct[i] < distinct[j] ? 1 : 0;
    for (Index i = 0; i < count; ++i) to[ranks[i]] = distinct[i];
  }

  Buffer<Index> latest_place_;
  std::vector<Index> found_;
};

Adjacency graph_of_cliques(const Cpu& cpu, const CellList& list) {
  constexpr std::size_t chunk = 2048;
  const Adjacency stars = vertex_cells(cpu, {list, nullptr});
  Buffer<Index> offsets(cpu, list.vertex_count + 1);
  std::vector<std::vector<Index>> rows(divide_up(list.vertex_count, chunk));
  cpu.for_ranges(rows.size(), rows.size() / (8 * cpu.threads()) + 1, [&](std::size_t begin, std::size_t end) {
    RowBuilder builder(cpu, list.vertex_count);
    std::vector<Index> built;
    for (std::size_t i = begin; i < end; ++i) {
      built.clear();
      with_cells(list, [&](const auto& cells) {
        with_simd([&](auto /*bytes*/) {
          for (std::size_t v = i * chunk; v < std::min((i + 1) * chunk, list.vertex_count); ++v)
            offsets.data()[v] = builder.add_row(v, cells, stars[v], built);
        });
      });
      rows[i] = built;
    }
  });
  std::size_t entries = 0;
  for (const auto& part : rows) entries += part.size();
  require_at_most("entries in a graph", entries, max_count);
  offsets.data()[list.vertex_count] = 0;
  exclusive_scan(cpu, offsets.data(), offsets.size());
  Buffer<Index> neighbours(cpu, entries);
  cpu.for_ranges(rows.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    std::ranges::copy(rows[i], neighbours.data() + offsets.data()[i * chunk]);
  });
  return {std::move(offsets), std::move(neighbours)};
}

bool has_long_cells(const CellList& list) {
  if (list.offsets == nullptr) return list.arity > max_clique_corners;
  for (std::size_t cell = 0; cell < list.size; ++cell)
    if (list[cell].size() > max_clique_corners) return true;
  return false;
}

Adjacency graph_of_cells(const Cpu& cpu, const CellList& list) {
  if (!has_long_cells(list)) return graph_of_cliques(cpu, list);
  require_at_most("corners, when some cells are very long,", list.corner_count, max_count / 2);
  std::vector<Index> ids;
  std::vector<Index> offsets{0};
  const auto add = [&](std::span<const Index> cell) {
    ids.insert(ids.end(), cell.begin(), cell.end());
    offsets.push_back(ids.size());
  };
  for (std::size_t c = 0; c < list.size; ++c) {
    const CellIds cell = list[c];
    if (cell.size() <= max_clique_corners)
      add(cell);
    else
      for (Index k = 0; k < cell.size(); ++k) add(std::array{cell[k], cell[(k + 1) % cell.size()]});
  }
  return graph_of_cliques(cpu,
                          {ids.data(), offsets.data(), 0, offsets.size() - 1, ids.size(), list.vertex_count});
}

}  // namespace
}  // namespace detail

Graph::Graph(const Cpu& cpu, const Connectivity<Host>& cells)
    : Graph(detail::graph_of_cells(cpu, cells.list())) {}

Adjacency Graph::of_rows(const Cpu& cpu, const Connectivity<Host>& rows) {
  const detail::CellList& list = rows.list();
  detail::require_at_most("entries in a matrix", list.corner_count, max_count / 2);
  const detail::Buffer<Index> edges(cpu, 2 * list.corner_count);
  for_each(cpu, list.size, [&](std::size_t row) {
    for (std::size_t i = list.start(row); i < list.start(row + 1); ++i) {
      edges.data()[2 * i] = row;
      edges.data()[2 * i + 1] = list.ids[i];
    }
  });
  return detail::graph_of_cliques(cpu,
                                  {edges.data(), nullptr, 2, list.corner_count, edges.size(), list.size});
}

}  // namespace weft
