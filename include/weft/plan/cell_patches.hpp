#pragma once

// What a CellPlan holds. A patch is a run of nearby cells, with an entry for each vertex that they use.
// A kernel loads the entries once, and writes what each corner gives to a slot of its own. The slots of an
// entry add up to a share. That is a vertex's whole sum, or else a part, and a second pass adds the parts of
// the vertices on the seams between patches. Where seams are many, as in volumes, all shares count as parts.

#include <cstddef>
#include <cstdint>
#include <weft/core/config.hpp>

namespace weft::detail {

inline constexpr int most_cell_nodes = 128;
/// Cells that the CPU takes at a time, and shares whose slots lie side by side: a warp.
inline constexpr Index cell_batch = 32;
/// From one slot of a share to the next. It is odd, so that they are in different banks of shared memory.
inline constexpr Index slot_step = cell_batch + 1;
/// The parts of a vertex that are added without a loop.
inline constexpr Index early_parts = 4;

struct alignas(4) PatchCorner {
  std::uint16_t entry;
  std::uint16_t slot;
};

/// Corners stand in whole batches of cells: all first corners, then all second ones.
WEFT_HD constexpr std::size_t corner_place(std::size_t cell, int k, int corners) {
  return (cell / cell_batch * corners + k) * cell_batch + cell % cell_batch;
}

/// The slots of one share, and its entry. Within a patch, the longest come first.
struct SlotRun {
  Index first : 13;
  Index length : 6;
  Index entry : 12;
  Index is_whole : 1;  // its vertex has no other share
};

struct Patch {
  std::size_t first_cell;  // in the plan's order
  Index cell_count;
  Index first_entry;  // which is also its first share
  Index entry_count;
};

struct CellPatches {
  int corners = 0;
  Index cells_each = 0;  // a multiple of `cell_batch`
  std::size_t count = 0;
  std::size_t cell_count = 0;
  std::size_t vertex_count = 0;
  std::size_t share_count = 0;
  std::size_t part_count = 0;
  std::size_t seam_count = 0;
  Index most_entries = 0;  // in one patch, and a multiple of `cell_batch`, as is `most_slots`
  Index most_slots = 0;
  const Index* cells = nullptr;  // the caller's number of each, or null if the order is the caller's
  const PatchCorner* patch_corners = nullptr;  // see `corner_place`
  const Index* entry_starts = nullptr;
  const Index* entry_vertices = nullptr;
  const SlotRun* runs = nullptr;
  // These two are null if all shares are parts.
  const Index* destinations = nullptr;   // the vertex of a whole share, or the number of a part
  const Index* seam_vertices = nullptr;  // with the unused ones
  const Index* part_starts = nullptr;
  const Index* seam_parts = nullptr;  // padded by `early_parts`

  std::size_t bytes() const {
    const std::size_t indices = (cells == nullptr ? 0 : cell_count) + count + share_count + part_count +
                                seam_count + (destinations == nullptr ? 0 : share_count + seam_count);
    return indices * sizeof(Index) + cell_count * corners * sizeof(PatchCorner) +
           share_count * sizeof(SlotRun);
  }
  WEFT_HD Index cell_at(std::size_t place) const {
    return cells == nullptr ? static_cast<Index>(place) : cells[place];
  }
  WEFT_HD Index destination(Index share) const {
    return destinations == nullptr ? share : destinations[share];
  }
  WEFT_HD Index seam_vertex(Index seam) const {
    return seam_vertices == nullptr ? seam : seam_vertices[seam];
  }
  WEFT_HD Patch patch(std::size_t number) const {
    const std::size_t first = number * cells_each;
    return {first, cell_count - first < cells_each ? static_cast<Index>(cell_count - first) : cells_each,
            entry_starts[number], entry_starts[number + 1] - entry_starts[number]};
  }
};

}  // namespace weft::detail
