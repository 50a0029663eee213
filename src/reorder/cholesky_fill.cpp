// Row i of the factor is the subtree of the elimination tree that reaches from i down to its lower
// neighbours. Its size follows from their depths and those of their common ancestors, without visiting it: J.
// Gilbert, E. Ng and B. Peyton, "An efficient algorithm to compute row and column counts for sparse Cholesky
// factorization" (1994).

#include <numeric>
#include <utility>
#include <vector>
#include <weft/reorder/metrics.hpp>

#include "reorder/numbering.hpp"

namespace weft {
namespace {

constexpr Index none = max_count;

/// The parent of each column, which is above it.
std::vector<Index> elimination_tree(const Graph& graph, const detail::Numbering& numbering) {
  std::vector<Index> parent(graph.size(), none);
  std::vector<Index> shortcut(graph.size(), none);
  for (Index row = 0; row < graph.size(); ++row) {
    for (const Index other : graph[numbering.old_of(row)]) {
      for (Index column = numbering.new_of(other); column < row;) {
        if (shortcut[column] == none) parent[column] = row;
        column = std::exchange(shortcut[column], row);
      }
    }
  }
  return parent;
}

/// The columns with each subtree in one run, and its root last.
std::vector<Index> postorder(const std::vector<Index>& parent) {
  std::vector<Index> room(parent.size(),
                          1);  // a subtree's size, and once it is placed, where its free part ends
  for (Index column = 0; column < parent.size(); ++column)
    if (parent[column] != none) room[parent[column]] += room[column];
  std::vector<Index> order(parent.size());
  Index room_for_roots = parent.size();
  for (Index column = parent.size(); column-- > 0;) {
    Index& end = parent[column] == none ? room_for_roots : room[parent[column]];
    const Index place = end - 1;
    end -= std::exchange(room[column], place);
    order[place] = column;
  }
  return order;
}

}  // namespace

std::uint64_t cholesky_fill(const Graph& graph, const Permutation<Host>& order) {
  const detail::Numbering numbering(order, graph.size());
  const std::vector<Index> parent = elimination_tree(graph, numbering);
  std::vector<Index> depth(graph.size());
  for (Index column = graph.size(); column-- > 0;)
    depth[column] = parent[column] == none ? 0 : depth[parent[column]] + 1;

  std::vector<Index> merged_into(graph.size());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  const auto unfinished_ancestor = [&](Index column) {
    while (merged_into[column] != column) column = merged_into[column] = merged_into[merged_into[column]];
    return column;
  };
  std::vector<Index> latest_in_row(graph.size(), none);
  std::uint64_t entries = graph.size();
  for (const Index column : postorder(parent)) {
    for (const Index other : graph[numbering.old_of(column)]) {
      const Index row = numbering.new_of(other);
      if (row < column) continue;
      const Index before = std::exchange(latest_in_row[row], column);
      entries += depth[column] - depth[before == none ? row : unfinished_ancestor(before)];
    }
    if (parent[column] != none) merged_into[column] = parent[column];
  }
  return entries;
}

}  // namespace weft
