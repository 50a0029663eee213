#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <weft/topology/connectivity.hpp>

namespace weft {

/// Cells with more corners than this join each corner only to the next, so that a graph grows as its mesh
/// does.
inline constexpr Index max_clique_corners = 128;

/// An undirected graph in host memory, in compressed sparse rows. Each row ascends, and has no repeats and no
/// diagonal. Immutable, and cheap to copy.
class Graph {
 public:
  Graph() = default;

  /// Two vertices are neighbours if a cell has both: the pattern of a finite-element matrix. Throws
  /// ArgumentError past `max_count` entries.
  Graph(const Cpu& cpu, const Connectivity<Host>& cells);

  /// From the pattern of a square sparse matrix. It need not be symmetric or sorted.
  template <Viewable Offsets, Viewable Columns>
  Graph(const Cpu& cpu, const Offsets& offsets, const Columns& columns)
      : Graph(of_rows(cpu, connectivity(cpu, columns, offsets,
                                        offsets.view().size() > 0 ? offsets.view().size() - 1 : 0))) {}

  std::size_t size() const { return offsets_.empty() ? 0 : offsets_.size() - 1; }
  /// Where each row starts in `neighbours()`, and then the total.
  std::span<const Index> offsets() const { return offsets_; }
  std::span<const Index> neighbours() const { return neighbours_; }
  std::span<const Index> operator[](std::size_t v) const {
    return {neighbours_.data() + offsets_[v], neighbours_.data() + offsets_[v + 1]};
  }

  /// Adopts rows that have the properties above. For the library's own use.
  Graph(detail::Buffer<Index> offsets, detail::Buffer<Index> neighbours);

 private:
  static Graph of_rows(const Cpu& cpu, const Connectivity<Host>& rows);

  std::span<const Index> offsets_;
  std::span<const Index> neighbours_;
  std::shared_ptr<const void> memory_;
};

}  // namespace weft
