#pragma once

// Equal parts of cells, such as edges or faces, have the same vertices. Each part belongs to the bin of one
// of them, where it meets its equals in a table that fits the cache.

#include <algorithm>
#include <bit>
#include <numeric>
#include <weft/mesh/cells.hpp>

#include "topology/bins.hpp"
#include "topology/key_table.hpp"

namespace weft::detail {

class MatchingBin {
 public:
  MatchingBin(const Bins& bins, const Index* ranks, std::size_t number)
      : bins_(bins), ranks_(ranks), number_(number), rank_(ranks[number]) {}

  /// Calls `visit(cell, vertices)` for the cells that touch the bin, in their order.
  template <class Visit>
  void for_each_cell(const Cells& cells, const Visit& visit) const {
    bins_.for_each_group(
        number_, [&](CellGroup group) { group.for_each([&](Index cell) { visit(cell, cells[cell]); }); },
        [&](CellGroup group) { group.sample().for_each([&](Index cell) { prefetch(cells[cell].data()); }); },
        [&](CellGroup group) {
          if (!cells.extents.uniform())
            prefetch(&cells.extents.offsets()[group.first + std::countr_zero(group.members)]);
        });
  }

  /// Bins have ranks, and a part belongs to the first that has one of its vertices. That is this bin if the
  /// bitwise or of their claims is `ours`.
  enum Claim : Index { later = 0, ours = 1, earlier = 2 };
  Index claim_on(Index vertex) const {
    const Index rank = ranks_[bins_.of(vertex)];
    return (rank <= rank_ ? 1 : 0) + (rank < rank_ ? 1 : 0);
  }

 private:
  const Bins& bins_;
  const Index* ranks_;
  std::size_t number_;
  Index rank_;
};

/// Calls `match(bin, table)` for each bin, on any thread and with an empty `KeyTable<Value>`. A cell touches
/// the bins of its first `corners` corners.
template <class Value, class Match>
void match_in_bins(const Cpu& cpu, const Cells& cells, std::size_t vertex_count, const Match& match,
                   std::size_t corners = max_count) {
  constexpr std::size_t corners_in_a_bin = 1 << 13;
  // Every bin of a cell reads all of it, so long cells get wide bins.
  const int bits = std::bit_width(
      std::max(corners_in_a_bin * vertex_count / (cells.corners.size() + 1), cells.extents.longest() / 8));
  const auto vertices_of = [&cells, corners](std::size_t c, std::size_t end, const auto& visit) {
    for (; c < end; ++c)
      for (const Index v : cells[c].first(std::min(cells[c].size(), corners))) visit(v);
  };
  const Bins bins(cpu, cells.size(), vertices_of, vertex_count, bits);
  // Crowded bins rank last, so that the edges of a fan spread over its rim.
  std::vector<Index> crowds(bins.size());
  cpu.for_ranges(bins.size(), 16, [&](std::size_t bin, std::size_t end) {
    for (; bin < end; ++bin) crowds[bin] = bins.cells_in(bin) / (8 * corners_in_a_bin);
  });
  std::vector<Index> by_crowd(bins.size());
  std::ranges::iota(by_crowd, 0U);
  std::ranges::stable_sort(by_crowd, {}, [&](Index bin) { return crowds[bin]; });
  std::vector<Index> ranks(bins.size());
  for (Index rank = 0; rank < ranks.size(); ++rank) ranks[by_crowd[rank]] = rank;

  cpu.for_ranges(bins.size(), bins.size() / (16 * cpu.threads()) + 1, [&](std::size_t bin, std::size_t end) {
    for (KeyTable<Value> table; bin < end; ++bin, table.clear())
      match(MatchingBin(bins, ranks.data(), bin), table);
  });
}

}  // namespace weft::detail
