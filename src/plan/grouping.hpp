#pragma once

// The second step of a plan: which vertices share a patch.

#include <bit>
#include <weft/reorder/curves.hpp>

#include "exec/backend.hpp"
#include "plan/rings.hpp"

namespace weft::detail {

/// Both maps are null if each vertex is in the slot of its own number.
struct Slots {
  const Index* vertices;
  const Index* slots;

  WEFT_HD Index vertex_in(std::size_t slot) const { return vertices == nullptr ? slot : vertices[slot]; }
  WEFT_HD Index slot_of(std::size_t vertex) const { return slots == nullptr ? vertex : slots[vertex]; }
  WEFT_HD Index patch_of(std::size_t vertex) const { return slot_of(vertex) / patch_size; }
};

/// Calls `visit(u)` for each neighbour of the vertex in `slot` that is in another patch.
template <class Visit>
WEFT_HD void for_each_outsider(const Rings& rings, const Slots& slots, std::size_t slot, const Visit& visit) {
  const Index v = slots.vertex_in(slot);
  const Index* ring = rings.of(v);
  for (Index j = 0; j < rings.lengths[v]; ++j)
    if (slots.patch_of(ring[j]) != slot / patch_size) visit(ring[j]);
}

/// Where each slot's outsiders start in a list of all, and then the total.
template <class Exec>
Buffer<Index> outsider_starts(const Exec& exec, const Rings& rings, const Slots& slots,
                              std::size_t vertex_count) {
  return run_starts(exec, vertex_count, [=] WEFT_BACKEND(std::size_t slot) {
    Index count = 0;
    for_each_outsider(rings, slots, slot, [&](Index) { ++count; });
    return count;
  });
}

/// Whether all but 1 in 64 patches are sure enough to fit their halo. Most halo vertices are named twice.
template <class Exec>
bool is_compact(const Exec& exec, const Index* outsider_starts, std::size_t vertex_count) {
  const std::size_t patches = divide_up(vertex_count, patch_size);
  const auto is_scattered = [=] WEFT_BACKEND(std::size_t patch) -> Index {
    const std::size_t first = patch * patch_size;
    return outsider_starts[lesser(first + patch_size, vertex_count)] - outsider_starts[first] >
           3 * halo_room / 2;
  };
  return patches <= 2 || reduce(exec, patches, Index{0}, is_scattered, Sum{}) <= patches / 64;
}

struct Grouping {
  Buffer<Index> vertices;
  Buffer<Index> slots;
};

/// Patches along a Hilbert curve. Within each, vertices ascend, so that runs in the caller's memory stay
/// runs.
template <class Exec, class T>
Grouping group_by_position(const Exec& exec, const Field<const T>& points) {
  const std::size_t count = points.size;
  const auto curve = curve_order(exec, points, Curve::hilbert);
  Buffer<Index> order(exec, count);
  Buffer<Index> patches(exec, count);
  for_each(exec, count,
           [place = curve.new_of_old().data(), vertex = order.data(), patch = patches.data()]
           WEFT_BACKEND(std::size_t v) {
             patch[v] = place[v] / patch_size;
             vertex[v] = v;
           });
  sort_pairs(exec, patches, order, std::bit_width(count / patch_size));

  const std::size_t padded = divide_up(count, patch_size) * patch_size;
  Grouping grouping{{exec, padded, Lifetime::lasting}, {exec, count}};
  for_each(exec, padded,
           [=, sorted = order.data(), vertices = grouping.vertices.data(), slots = grouping.slots.data()]
           WEFT_BACKEND(std::size_t slot) {
             vertices[slot] = slot < count ? sorted[slot] : max_count;
             if (slot < count) slots[sorted[slot]] = slot;
           });
  return grouping;
}

}  // namespace weft::detail
