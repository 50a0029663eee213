#pragma once

#include <cstddef>
#include <utility>
#include <weft/topology/adjacency.hpp>

namespace weft {

/// Cells with more corners than this join each corner only to the next, so that a graph grows as its mesh
/// does.
inline constexpr Index max_clique_corners = 128;

/// The neighbours of each vertex in an undirected graph. Each row ascends, and has no repeats and no
/// diagonal.
class Graph : public Adjacency {
 public:
  Graph() = default;

  /// Two vertices are neighbours if a cell has both: the pattern of a finite-element matrix. Throws
  /// ArgumentError past `max_count` entries.
  Graph(const Cpu& cpu, const Connectivity<Host>& cells);

  /// A copy of the pattern of a square sparse matrix of n rows: n + 1 offsets into the columns. It need not
  /// be symmetric or sorted. Throws ArgumentError for an offset or column out of range.
  template <Viewable Offsets, Viewable Columns>
  Graph(const Cpu& cpu, const Offsets& offsets, const Columns& columns)
      : Graph(of_rows(cpu, connectivity(cpu, columns, offsets,
                                        offsets.view().size() > 0 ? offsets.view().size() - 1 : 0))) {}

 private:
  explicit Graph(Adjacency rows) : Adjacency(std::move(rows)) {}
  static Adjacency of_rows(const Cpu& cpu, const Connectivity<Host>& rows);
};

}  // namespace weft
