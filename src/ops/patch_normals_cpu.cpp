#include "exec/lane_access.hpp"
#include "ops/kernels.hpp"
#include "ops/ring_normal.hpp"

namespace weft::detail {
namespace {

template <class T>
using PatchPoints = View<T, 3, PaddedAoS<4>>;

template <class Points, class T>
void load_patch(const Patches& plan, std::size_t patch, Index size, const Points points,
                const PatchPoints<T> loaded) {
  const std::size_t first = patch * patch_size;
  if (const Index* owned = plan.owned)
    for (Index i = 0; i < size; ++i) loaded.store(i, points.load(owned[first + i]));
  else
    for (Index i = 0; i < size; ++i) loaded.store(i, points.load(first + i));
  for (Index i = size; i % group_size != 0; ++i) loaded.store(i, {});
  const Index* halo = plan.halos + patch * plan.halo_stride;
  for (Index i = 0, count = plan.halo_sizes[patch]; i < count; ++i)
    loaded.store(patch_size + i, points.load(halo[i]));
}

template <Weight W, class Number, class T>
Vec3<Number> ring_normals(const Patches& plan, std::size_t slot, const PatchPoints<T> loaded) {
  const Index centre = slot % patch_size;
  const Ring ring = plan.ring(slot);
  const auto ring_of = [&](int lane) {
    return Ring{plan.heads[slot + lane], ring.rows + lane, ring.row_count};
  };
  const auto points = [&](const auto& place) {
    return gather_adjacent<Number>([&](int lane) { return &loaded(place(lane), 0); });
  };
  const auto sum = sum_ring<W>(
      points([&](int lane) { return centre + lane; }), ring.row_count,
      [&](Index j) { return points([&](int lane) { return ring_of(lane).head_place(j); }); },
      [&](Index row, Index half) {
        return points([&](int lane) { return ring_of(lane).row_place(row, half); });
      });
  return mend_lanes(sum.normal(), sum.trusted(),
                    [&](int lane) { return careful_ring_normal(W, loaded, centre + lane, ring_of(lane)); });
}

template <Weight W, class Number, class T>
void write_patch(const Patches plan, std::size_t patch, Index size, const PatchPoints<T> loaded,
                 const Field<T> normals) {
  constexpr Index width = lane_count<Number>;
  const LaneWriter<Number> writer(normals);
  const std::size_t end = patch * patch_size + size;
  for (std::size_t slot = patch * patch_size; slot < end; slot += width) {
    const Vec3<Number> found = ring_normals<W, Number>(plan, slot, loaded);
    if (plan.owned == nullptr && slot + width <= end) {
      writer.store(slot, found);
    } else {
      for (Index lane = 0; lane < width && slot + lane < end; ++lane)
        AnyItems<T>{normals}.store(plan.owned == nullptr ? slot + lane : plan.owned[slot + lane],
                                   lane_of(found, lane));
    }
  }
}

}  // namespace

template <class T>
void write_patch_normals(const Cpu& cpu, const Patches& plan, const Field<const T>& points,
                         const Field<T>& normals, Weight weight) {
  cpu.for_ranges(plan.count(), 16, [&](std::size_t begin, std::size_t end) {
    alignas(64) T memory[4 * (patch_size + halo_room)];
    const PatchPoints<T> loaded(memory, patch_size + halo_room);
    for (std::size_t patch = begin; patch < end; ++patch) {
      const Index size = lesser<std::size_t>(patch_size, plan.vertex_count - patch * patch_size);
      with_items(points, [&](const auto& items) { load_patch(plan, patch, size, items, loaded); });
      with_weight(weight, [&](auto chosen) {
        with_simd(
            [&](auto bytes) { write_patch<chosen, Lanes<T, bytes>>(plan, patch, size, loaded, normals); });
      });
    }
  });
  cpu.for_ranges(plan.loose.count, 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      write_loose(
          plan.loose, i,
          [&](Index share) { return loose_share(weight, plan.loose, i, share, AnyItems<const T>{points}); },
          AnyItems<T>{normals});
  });
}

template void write_patch_normals(const Cpu&, const Patches&, const Field<const float>&, const Field<float>&,
                                  Weight);
template void write_patch_normals(const Cpu&, const Patches&, const Field<const double>&,
                                  const Field<double>&, Weight);

}  // namespace weft::detail
