#pragma once

// Which vertices of a cell plan are left to the second pass.

#include <bit>
#include <weft/plan/cell_patches.hpp>

#include "exec/backend.hpp"

namespace weft::detail {

struct Seams {
  Buffer<Index> entries;  // by vertex
  Buffer<Index> starts;
  Buffer<Index> ranks;    // of the vertices that have no entry, or several
  Buffer<bool> is_whole;  // for each entry
};

/// Whole shares are stored one by one, which costs a GPU more than it saves unless most are whole.
template <class Exec>
Seams find_seams(const Exec& exec, const CellPatches& plan) {
  Seams seams;
  seams.entries = tabulate<Index>(exec, plan.share_count, [] WEFT_BACKEND(std::size_t e) { return e; });
  Buffer<Index> vertices(exec, plan.share_count);
  exec.copy_bytes(vertices.data(), plan.entry_vertices, plan.share_count * sizeof(Index));
  sort_pairs(exec, vertices, seams.entries, std::bit_width(plan.vertex_count));
  seams.starts = key_starts(exec, vertices, plan.vertex_count, Lifetime::scratch);
  const auto is_on_seam = [start = seams.starts.data()]
      WEFT_BACKEND(std::size_t v) { return start[v + 1] - start[v] != 1; };
  seams.ranks = rank_chosen(exec, plan.vertex_count, is_on_seam);
  const bool are_most_whole = 3 * (plan.vertex_count - total(exec, seams.ranks)) >= 2 * plan.share_count;
  seams.is_whole =
      tabulate<bool>(exec, plan.share_count, [=, vertex = plan.entry_vertices] WEFT_BACKEND(std::size_t e) {
        return are_most_whole && !is_on_seam(vertex[e]);
      });
  return seams;
}

}  // namespace weft::detail
