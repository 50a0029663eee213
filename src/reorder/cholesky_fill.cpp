// Row i of the factor is the subtree of the elimination tree that reaches from i down to its lower
// neighbours. Its size follows from their depths and those of their common ancestors, without visiting it: J.
// Gilbert, E. Ng and B. Peyton, "An efficient algorithm to compute row and column counts for sparse Cholesky
// factorization" (1994).

#include <algorithm>
#include <optional>
#include <utility>
#include <weft/reorder/metrics.hpp>

#include "reorder/numbering.hpp"

namespace weft {
namespace {

constexpr Index none = max_count;

/// Visits each entry, which is quicker while there is little fill. Gives up when there is more.
std::optional<std::uint64_t> count_one_by_one(const Graph& graph, const detail::Numbering numbering) {
  const detail::Buffer<Index> memory(Cpu(1), 2 * graph.size());
  Index* parent = memory.data();
  Index* latest_row = parent + graph.size();
  std::uint64_t entries = 0;
  std::uint64_t allowed = 256;
  for (Index row = 0; row < graph.size(); ++row) {
    parent[row] = none;
    latest_row[row] = row;
    for (const Index other : graph[numbering.old_of(row)]) {
      for (Index column = numbering.new_of(other); column < row && latest_row[column] != row; ++entries) {
        latest_row[column] = row;
        column = parent[column] = std::min(parent[column], row);
      }
      allowed += 2;
    }
    if (entries > allowed) return std::nullopt;
  }
  return entries + graph.size();
}

/// The parent of each column, which is above it. `shortcut` is scratch.
void find_tree(const Graph& graph, const detail::Numbering numbering, Index* parent, Index* shortcut) {
  for (Index row = 0; row < graph.size(); ++row) {
    parent[row] = shortcut[row] = none;
    for (const Index other : graph[numbering.old_of(row)]) {
      for (Index column = numbering.new_of(other); column < row;) {
        if (shortcut[column] == none) parent[column] = row;
        column = std::exchange(shortcut[column], row);
      }
    }
  }
}

/// The columns with each subtree in one run, and its root last. `room` ends as the start of each run.
void find_postorder(std::span<const Index> parent, Index* order, Index* room) {
  // A subtree's room is its size, and once it is placed, where its free part ends.
  std::fill_n(room, parent.size(), 1);
  for (Index column = 0; column < parent.size(); ++column)
    if (parent[column] != none) room[parent[column]] += room[column];
  Index room_for_roots = parent.size();
  for (Index column = parent.size(); column-- > 0;) {
    Index& end = parent[column] == none ? room_for_roots : room[parent[column]];
    const Index place = end - 1;
    end -= std::exchange(room[column], place);
    order[place] = column;
  }
}

}  // namespace

std::uint64_t cholesky_fill(const Graph& graph, const Permutation<Host>& order) {
  const std::size_t size = graph.size();
  const detail::Numbering numbering(order, size);
  if (const auto entries = count_one_by_one(graph, numbering)) return *entries;

  const detail::Buffer<Index> memory(Cpu(1), 6 * size);
  Index* parent = memory.data();
  Index* postorder = parent + size;
  Index* subtree_start = postorder + size;
  Index* depth = subtree_start + size;
  Index* merged_into = depth + size;
  Index* end_in_row = merged_into + size;  // the place after that of its latest column
  find_tree(graph, numbering, parent, depth);
  find_postorder({parent, size}, postorder, subtree_start);
  for (Index column = size; column-- > 0;) {
    depth[column] = parent[column] == none ? 0 : depth[parent[column]] + 1;
    merged_into[column] = column;
    end_in_row[column] = 0;
  }

  const auto unfinished_ancestor = [=](Index column) {
    while (merged_into[column] != column) column = merged_into[column] = merged_into[merged_into[column]];
    return column;
  };
  std::uint64_t entries = size;
  for (Index place = 0; place < size; ++place) {
    const Index column = postorder[place];
    const Index start = subtree_start[column];
    for (const Index other : graph[numbering.old_of(column)]) {
      const Index row = numbering.new_of(other);
      if (row < column) continue;
      const Index end = std::exchange(end_in_row[row], place + 1);
      if (end > start) continue;  // the path from a descendant has counted this one's
      entries += depth[column] - depth[end == 0 ? row : unfinished_ancestor(postorder[end - 1])];
    }
    if (parent[column] != none) merged_into[column] = parent[column];
  }
  return entries;
}

}  // namespace weft
