#include "exec/lane_items.hpp"
#include "exec/own_ranges.hpp"
#include "ops/kernels.hpp"
#include "ops/loaded_patch.hpp"
#include "ops/ring_normal.hpp"
#include "ops/unit_passes.hpp"

namespace weft::detail {
namespace {

template <Weight W, class Number, class T>
RingSum<W, Number> sum_rings(const Patches& plan, const LoadedPatch<T>& patch, std::size_t place) {
  const Ring ring = plan.ring(patch.first + place);
  const auto points = [&](const auto& offset) {
    return Records<Number>::at([&](int lane) { return patch.scalars + offset(lane); }).in_lanes();
  };
  return sum_ring<W>(
      points([&](int lane) { return 4 * (place + lane); }), ring.row_count,
      [&](Index j) { return points([&](int lane) { return patch.head_offset(place + lane, j); }); },
      [&](Index row, Index half) {
        return points([&](int lane) { return 4 * Ring{0, ring.rows + lane, 0}.row_place(row, half); });
      });
}

/// `normals` is an access to `field`. Meanwhile the next patch is fetched.
template <Weight W, class Number, class T, class Points, class Normals>
void write_patch(const Patches plan, const LoadedPatch<T>& patch, const Points points, const Normals normals,
                 const Field<T>& field, Doubtful<patch_size>& doubtful) {
  constexpr Index width = lane_count<Number>;
  const LaneWriter<Number> writer(field);
  const std::size_t first = patch.first;
  const std::size_t size = patch.size;
  const auto store = [&](std::size_t place, const Vec3<Number>& found) {
    const bool whole = place + width <= size;
    if (whole && plan.owned == nullptr) return writer.store(first + place, found);
    WEFT_UNROLL
    for (Index lane = 0; lane < width; ++lane)
      if (whole || place + lane < size)
        normals.store(plan.vertex_in(first + place + lane), lane_of(found, lane));
  };
  unit_passes<Number>(
      0, size, doubtful, [&](std::size_t place) { return sum_rings<W, Number>(plan, patch, place); },
      [&](std::size_t place) { prefetch_slots<width>(plan, first + patch_size + place, points, normals); },
      store);
}

template <Weight W, class T, class Points, class Normals>
void write_patches(const Cpu& cpu, const Patches& plan, const PolygonStars& polygons,
                   const Field<const T>& from, const Points& points, const Normals& normals,
                   const Field<T>& field) {
  for_own_ranges(cpu, plan.count(), 8, [&](std::size_t begin, std::size_t end) {
    LoadedPatch<T> patch;
    for (std::size_t p = begin; p < end; ++p) {
      Doubtful<patch_size> doubtful;
      with_simd([&](auto bytes) {
        patch.load(plan, p, points);
        write_patch<W, Lanes<T, bytes>>(plan, patch, points, normals, field, doubtful);
      });
      for (const Index place : doubtful.items()) {
        const std::size_t slot = patch.first + place;
        if (place < patch.size)
          normals.store(plan.vertex_in(slot), mended_normal(W, plan, polygons, from, patch.points(), slot));
      }
    }
  });
}

}  // namespace

template <class T>
void write_patch_normals(const Cpu& cpu, const Patches& plan, const PolygonStars& polygons,
                         const Field<const T>& points, const Field<T>& normals, Weight weight) {
  // The other weights are bound by arithmetic, and gain little from a packed form.
  if (weight == Weight::area && is_packed(points) && is_packed(normals))
    write_patches<Weight::area>(cpu, plan, polygons, points, packed_items(points), packed_items(normals),
                                normals);
  else
    with_weight(weight, [&](auto chosen) {
      write_patches<chosen>(cpu, plan, polygons, points, AnyItems<const T>{points}, AnyItems<T>{normals},
                            normals);
    });
}

template void write_patch_normals(const Cpu&, const Patches&, const PolygonStars&, const Field<const float>&,
                                  const Field<float>&, Weight);
template void write_patch_normals(const Cpu&, const Patches&, const PolygonStars&, const Field<const double>&,
                                  const Field<double>&, Weight);

}  // namespace weft::detail
