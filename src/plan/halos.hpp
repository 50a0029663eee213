#pragma once

// The third step of a plan: the other vertices that each patch needs, in ascending order.

#include "plan/grouping.hpp"
#include "plan/patch_lists.hpp"

namespace weft::detail {

template <class Exec>
void find_halos(const Exec& exec, const Rings& rings, const Slots& slots,
                const Buffer<Index>& outsider_starts, PatchStorage& plan) {
  const std::size_t vertex_count = plan.vertex_count;
  const std::size_t patches = divide_up(vertex_count, patch_size);
  const Mention mention(vertex_count);
  const Index* starts = outsider_starts.data();
  const std::size_t count = total(exec, outsider_starts);
  Buffer<std::uint64_t> keys(exec, count);
  Buffer<Index> outsiders(exec, count);
  for_each(exec, vertex_count,
           [=, key = keys.data(), outsider = outsiders.data()] WEFT_BACKEND(std::size_t slot) {
             Index next = starts[slot];
             if (next == starts[slot + 1]) return;
             for_each_outsider(rings, slots, slot, [&](Index u) {
               key[next] = mention.key(slot / patch_size, u);
               outsider[next++] = u;
             });
           });
  const Buffer<Index> ranks = rank_mentions(exec, mention, patches, keys, outsiders);
  const std::uint64_t* key = keys.data();
  const Index* rank = ranks.data();
  const auto first_rank = [=]
      WEFT_BACKEND(std::size_t patch) { return rank[starts[lesser(patch * patch_size, vertex_count)]]; };
  const auto halo_size = [=] WEFT_BACKEND(std::size_t patch) {
    return lesser(first_rank(patch + 1) - first_rank(patch), halo_room);
  };
  const Index stride = divide_up(reduce(exec, patches, Index{1}, halo_size, Greatest{}), 32) * 32;
  plan.halo_stride = stride;
  plan.halo_sizes = {exec, patches, Lifetime::lasting};
  plan.halos = {exec, patches * stride, Lifetime::lasting};
  Index* halos = plan.halos.data();
  for_each(exec, patches * stride, [=, sizes = plan.halo_sizes.data()] WEFT_BACKEND(std::size_t i) {
    halos[i] = slots.vertex_in(i / stride * patch_size);
    if (i < patches) sizes[i] = halo_size(i);
  });
  for_each(exec, count, [=, outsider = outsiders.data()] WEFT_BACKEND(std::size_t i) {
    const std::size_t patch = mention.patch(key[i]);
    const Index place = rank[i] - first_rank(patch);
    if (rank[i + 1] != rank[i] && place < stride) halos[patch * stride + place] = outsider[i];
  });
}

}  // namespace weft::detail
