#pragma once

#include <algorithm>
#include <cstring>

#include "exec/lane_access.hpp"
#include "plan/patches.hpp"

namespace weft::detail {

/// The points and ring heads of one patch, in the form that a CPU's vector lanes read quickest.
template <class T>
struct LoadedPatch {
  std::size_t first;  // slot
  Index size;
  alignas(64) T scalars[4 * (patch_size + halo_room)];
  std::uint16_t head_offsets[3][2 * patch_size];

  View<const T, 3, PaddedAoS<4>> points() const { return {scalars, patch_size + halo_room}; }

  /// Where in `scalars` neighbour `j` of the vertex at `place` is.
  std::size_t head_offset(std::size_t place, Index j) const { return head_offsets[j % 3][2 * place + j / 3]; }

  template <class Points>
  void load(const Patches& plan, std::size_t patch, const Points from) {
    first = patch * patch_size;
    size = lesser<std::size_t>(patch_size, plan.vertex_count - first);
    const std::size_t padded = divide_up(size, group_size) * group_size;
    if (plan.owned != nullptr)
      take(from, 0, size, [listed = plan.owned + first](std::size_t i) { return listed[i]; });
    else
      take(from, 0, size, [start = first](std::size_t i) { return start + i; });
    std::fill(scalars + 4 * size, scalars + 4 * padded, 0);
    take(from, patch_size, plan.halo_sizes[patch],
         [halo = plan.halo(patch)](std::size_t i) { return halo[i]; });

    const auto* heads = reinterpret_cast<const char*>(plan.heads + first);
    for (std::size_t i = 0; i < 2 * padded; ++i) {
      std::uint32_t half;
      std::memcpy(&half, heads + sizeof half * i, sizeof half);
      for (Index j = 0; j < 3; ++j) head_offsets[j][i] = (half >> head_shift(j)) % (1 << place_bits) * 4;
    }
  }

 private:
  template <class Points, class Vertex>
  void take(const Points from, std::size_t place, std::size_t count, const Vertex vertex) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t v = vertex(i);
      T* to = scalars + 4 * (place + i);
      if constexpr (std::is_same_v<Points, PackedItems<const T>>) {
        if (v + 1 < from.size()) [[likely]] {
          store_vector(to, load_vector<Lanes<T, 4 * sizeof(T)>>(&from(v, 0)));
          continue;
        }
      }
      const Vec3<T> point = from.load(v);
      for (int c = 0; c < 3; ++c) to[c] = point[c];
    }
  }
};

/// Starts fetching what `Count` slots will need, with their share of the halo.
template <Index Count, class Points, class Normals>
void prefetch_slots(const Patches& plan, std::size_t first, const Points& points, const Normals& normals) {
  if (first + patch_size + Count > plan.vertex_count) return;
  prefetch(plan.heads + first);
  if (plan.owned != nullptr) {
    prefetch(plan.owned + first + patch_size);
    for (Index i = 0; i < Count; ++i) {
      prefetch(points, plan.owned[first + i]);
      prefetch(normals, plan.owned[first + i]);
    }
  } else {
    for (Index i = 0; i < Count; i += 2) prefetch(points, first + i);
  }
  const std::size_t patch = first / patch_size;
  const Index start = first % patch_size / 2;  // few halos are more than half a patch
  prefetch(plan.halo(patch + 1) + lesser(start, plan.halo_stride));
  for (Index i = start, end = lesser(start + Count / 2, plan.halo_sizes[patch]); i < end; ++i)
    prefetch(points, plan.halo(patch)[i]);
}

}  // namespace weft::detail
