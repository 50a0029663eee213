#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "exec/primitives.hpp"

namespace weft::detail {

/// Lists the cells that touch each bin of 2^`bits` consecutive vertices. One thread can then have a bin to
/// itself, in cache. A bin that is alone lists every cell.
class Bins {
 public:
  /// `vertices_of(c)` has `size()` and `[k]`, for each c below `count`. Vertices past the last bin count as
  /// in it.
  template <class VerticesOf>
  Bins(const Cpu& cpu, std::size_t count, const VerticesOf& vertices_of, std::size_t vertex_count, int bits)
      : bits_(bits), last_(vertex_count >> bits), starts_(size() + 1) {
    if (size() == 1) {
      cells_ = tabulate<Index>(cpu, starts_[1] = count, [](std::size_t c) { return c; });
      return;
    }
    const std::size_t grain = std::max<std::size_t>(16384, divide_up(count, 2 * cpu.threads()));
    std::vector<std::vector<Index>> places(divide_up(count, grain), std::vector<Index>(size()));
    const auto for_each_touch = [&](const auto& visit) {
      cpu.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
        visit_touches(vertices_of, begin, end, places[begin / grain].data(), visit);
      });
    };
    for_each_touch([](Index /*place*/, Index /*cell*/) {});
    for (std::size_t bin = 0; bin < size(); ++bin) {
      Index next = starts_[bin];
      for (std::vector<Index>& range : places) next += std::exchange(range[bin], next);
      starts_[bin + 1] = next;
    }
    cells_ = Buffer<Index>(cpu, starts_.back());
    for_each_touch([listed = cells_.data()](Index place, Index cell) { listed[place] = cell; });
  }

  std::size_t size() const { return last_ + 1; }
  std::size_t of(Index vertex) const { return std::min(std::size_t{vertex} >> bits_, last_); }
  /// They ascend.
  std::span<const Index> operator[](std::size_t bin) const {
    return {cells_.data() + starts_[bin], cells_.data() + starts_[bin + 1]};
  }

 private:
  /// Calls `visit(places[bin]++, cell)` once for each bin that each cell touches.
  template <class VerticesOf, class Visit>
  void visit_touches(VerticesOf vertices_of, Index begin, Index end, Index* places, Visit visit) const {
    std::vector<Index> latest_cell(size(), max_count);
    for (Index c = begin; c < end; ++c) {
      const auto vertices = vertices_of(c);
      std::size_t differing = 0;
      for (Index k = 1; k < vertices.size(); ++k) differing |= vertices[k] ^ vertices[0];
      if (differing >> bits_ == 0 && vertices.size() > 0) {
        visit(places[of(vertices[0])]++, c);
        continue;
      }
      for (Index k = 0; k < vertices.size(); ++k)
        if (const std::size_t bin = of(vertices[k]); std::exchange(latest_cell[bin], c) != c)
          visit(places[bin]++, c);
    }
  }

  std::size_t bits_;
  std::size_t last_;
  std::vector<Index> starts_;
  Buffer<Index> cells_;
};

}  // namespace weft::detail
