#pragma once

// The last step of a plan: rings by their places in the patch, and links for the vertices that fit none.

#include "exec/backend.hpp"
#include "plan/grouping.hpp"

namespace weft::detail {

/// The place of `vertex` among the points that `patch` loads, or `max_count` if the halo had no room for it.
WEFT_HD inline Index place_of(const Patches& plan, const Slots& slots, std::size_t patch, Index vertex) {
  const Index slot = slots.slot_of(vertex);
  if (slot / patch_size == patch) return slot % patch_size;
  const Index* halo = plan.halo(patch);
  const Index size = plan.halo_sizes[patch];
  const Index place = partition_point(size, [&](std::size_t i) { return halo[i] < vertex; });
  return place < size ? patch_size + place : max_count;
}

template <class Exec>
void pack_rings(const Exec& exec, const Rings& rings, const Slots& slots, PatchStorage& plan) {
  const std::size_t vertex_count = plan.vertex_count;
  const std::size_t slot_count = divide_up(vertex_count, patch_size) * patch_size;
  const auto rows_of_group = [=] WEFT_BACKEND(std::size_t group) {
    Index longest = head_length;
    for (std::size_t slot = group * group_size; slot < lesser((group + 1) * group_size, vertex_count); ++slot)
      longest = greater<Index>(longest, rings.lengths[slots.vertex_in(slot)]);
    return (longest - head_length + 1) / 2;
  };
  plan.row_starts = run_starts(exec, slot_count / group_size, rows_of_group, Lifetime::lasting);
  // One row more, so that a ring with none still points into the array.
  plan.rows = {exec, (total(exec, plan.row_starts) + std::size_t{1}) * group_size, Lifetime::lasting};
  plan.heads = {exec, slot_count, Lifetime::lasting};

  for_each(exec, slot_count,
           [=, patches = plan.view(), heads = plan.heads.data(), all_rows = plan.rows.data()]
           WEFT_BACKEND(std::size_t slot) {
             const Index v = slot < vertex_count ? slots.vertex_in(slot) : max_count;
             Index length = v == max_count ? 0 : rings.lengths[v];
             Index places[most_ring_links + ring_gap];
             for (Index j = 0; j < length; ++j) {
               places[j] = place_of(patches, slots, slot / patch_size, rings.of(v)[j]);
               if (places[j] != max_count) continue;
               rings.loose[v] = 1;
               length = 0;
             }
             if (length == 0) places[0] = v == max_count ? 0 : slot % patch_size;
             const auto padded = [&](Index j) { return places[j < length ? j : 0]; };

             std::uint64_t head = 0;
             for (Index j = 0; j < head_length; ++j) head |= std::uint64_t{padded(j)} << head_shift(j);
             heads[slot] = head;
             const Index* start = patches.row_starts + slot / group_size;
             for (std::size_t row = start[0], j = head_length; row < start[1]; ++row, j += 2)
               all_rows[row * group_size + slot % group_size] = padded(j) | padded(j + 1) << 16;
           });
}

/// The stars of the loose vertices, with a link for each corner.
template <class Exec, class Triangles>
SortedStars list_loose(const Exec& exec, const FaceList& list, const Triangles& faces,
                       const std::uint8_t* loose) {
  const auto is_loose = [=] WEFT_BACKEND(std::size_t v) { return loose[v] != 0; };
  SortedStars stars =
      sort_stars(exec, list, rank_chosen(exec, list.vertex_count, is_loose), Lifetime::lasting);
  Buffer<char> links(exec, stars.entry_count * sizeof(Link), Lifetime::lasting);
  for_each(exec, stars.entry_count,
           [=, corner = stars.list<Index>().entries, link = reinterpret_cast<Link*>(links.data())]
           WEFT_BACKEND(std::size_t i) { link[i] = link_at(faces, corner[i]); });
  stars.entries = std::move(links);
  return stars;
}

}  // namespace weft::detail
