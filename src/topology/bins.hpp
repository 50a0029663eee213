#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "exec/primitives.hpp"

namespace weft::detail {

/// Lists the cells that touch each bin of 2^`bits` consecutive vertices. One thread can then have a bin to
/// itself, in cache.
class Bins {
 public:
  /// `vertices_of(c)` gives a range for each c below `count`. Vertices past the last bin count as in it.
  template <class VerticesOf>
  Bins(const Cpu& cpu, std::size_t count, const VerticesOf& vertices_of, std::size_t vertex_count, int bits)
      : bits_(bits), last_(vertex_count >> bits), starts_(size() + 1) {
    const std::size_t grain = std::max<std::size_t>(16384, divide_up(count, 2 * cpu.threads()));
    std::vector<std::vector<Index>> places(divide_up(count, grain), std::vector<Index>(size()));
    const auto for_each_touch = [&](const auto& visit) {
      cpu.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
        Index* place = places[begin / grain].data();
        std::vector<Index> latest_cell(size(), max_count);
        for (Index c = begin; c < end; ++c) {
          std::size_t before = size();
          for (const Index v : vertices_of(c)) {
            const std::size_t bin = of(v);
            if (std::exchange(before, bin) != bin && std::exchange(latest_cell[bin], c) != c)
              visit(place[bin]++, c);
          }
        }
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
  std::size_t bits_;
  std::size_t last_;
  std::vector<Index> starts_;
  Buffer<Index> cells_;
};

}  // namespace weft::detail
