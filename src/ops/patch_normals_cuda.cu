#include "exec/fetch_point.cuh"
#include "exec/warp_writer.cuh"
#include "ops/kernels.hpp"
#include "ops/ring_normal.hpp"

namespace weft::detail {
namespace {

constexpr Index block_size = 128;
constexpr Index slots_each = patch_size / block_size;

/// One block for each patch. With `wide_loads`, the points are plain AoS, aligned to 16 bytes.
template <Weight W, bool Listed, class Polygons, class T>
__global__ void __launch_bounds__(block_size, sizeof(T) == 4 ? 10
                                              : Listed       ? 7
                                                             : 8)
    patch_normals_kernel(Patches plan, Polygons polygons, Field<const T> points, bool wide_loads,
                         WarpWriter<T> writer) {
  extern __shared__ uint4 patch_memory[];
  __shared__ typename WarpWriter<T>::Staging staging[block_size / 32];
  T* memory = reinterpret_cast<T*>(patch_memory);
  const std::size_t first = std::size_t{blockIdx.x} * patch_size;
  const Index size = lesser<std::size_t>(patch_size, plan.vertex_count - first);

  // Loads that others depend on go first. The halo is padded, so its start need not wait for its size.
  const Index* halo = plan.halo(blockIdx.x);
  const Index early[] = {halo[lesser(threadIdx.x, plan.halo_stride - 1)],
                         halo[lesser(block_size + threadIdx.x, plan.halo_stride - 1)]};
  const Index halo_size = plan.halo_sizes[blockIdx.x];
  Index owned[slots_each];
  Ring rings[slots_each];
#pragma unroll
  for (Index j = 0; j < slots_each; ++j) {
    const Index place = j * block_size + threadIdx.x;
    owned[j] = Listed ? read_once(plan.owned + first + place) : place < size ? first + place : max_count;
  }
  if (!Listed && wide_loads && size == patch_size) {
    const auto* from = reinterpret_cast<const uint4*>(points.component[0] + 3 * first);
#pragma unroll
    for (Index i = 0; i < patch_size * sizeof(Vec3<T>) / sizeof(uint4); i += block_size)
      if (i + threadIdx.x < patch_size * sizeof(Vec3<T>) / sizeof(uint4))
        __pipeline_memcpy_async(patch_memory + i + threadIdx.x, from + i + threadIdx.x, sizeof(uint4));
  } else {
#pragma unroll
    for (Index j = 0; j < slots_each; ++j)
      if (owned[j] != max_count) fetch_point(points, owned[j], memory + 3 * (j * block_size + threadIdx.x));
  }
#pragma unroll
  for (Index j = 0; j < slots_each; ++j) rings[j] = plan.ring(first + j * block_size + threadIdx.x);
#pragma unroll
  for (Index j = 0; j < 2; ++j)
    if (const Index i = j * block_size + threadIdx.x; i < halo_size)
      fetch_point(points, early[j], memory + 3 * (patch_size + i));
  WEFT_NO_UNROLL
  for (Index i = 2 * block_size + threadIdx.x; i < halo_size; i += block_size)
    fetch_point(points, halo[i], memory + 3 * (patch_size + i));
#pragma unroll
  for (const Ring& ring : rings)
    if (ring.row_count > 0) asm volatile("prefetch.global.L1 [%0];" ::"l"(ring.rows));
  await_points();

  const PackedItems<const T> loaded(memory, patch_size + halo_room);
  unsigned doubtful = 0;
#pragma unroll
  for (Index j = 0; j < slots_each; ++j) {
    const Index place = j * block_size + threadIdx.x;
    const Ring& ring = rings[j];
    Vec3<T> normal{};
    if (place < size) {
      const auto sum = sum_ring<W>(
          loaded.load(place), ring.row_count, [&](Index k) { return loaded.load(ring.head_place(k)); },
          [&](Index row, Index half) { return loaded.load(ring.row_place(row, half)); });
      const T squared = dot(sum.sum, sum.sum);
      normal = unit(sum.sum, squared);
      doubtful |= sum.trusted(squared) ? 0 : 1 << j;
    }
    if constexpr (Listed)
      writer.store_at(owned[j], normal, staging[threadIdx.x / 32]);
    else
      writer.store_run(blockIdx.x * (patch_size / 32) + place / 32, normal, staging[threadIdx.x / 32]);
  }

  // Mending comes last, when no registers need to be saved for it.
  __syncwarp();
  for (Index place = threadIdx.x; doubtful != 0; place += block_size, doubtful >>= 1) {
    if ((doubtful & 1) == 0) continue;
    AnyItems<T>{writer.field}.store(plan.vertex_in(first + place),
                                    mended_normal(W, plan, polygons, points, loaded, first + place));
  }
}

template <Weight W, class Polygons, class T>
void launch(const Cuda& gpu, const Patches& plan, const Polygons& polygons, const Field<const T>& points,
            const Field<T>& normals) {
  const std::size_t shared_bytes = (patch_size + plan.halo_stride) * sizeof(Vec3<T>);
  const auto kernel = plan.owned != nullptr ? patch_normals_kernel<W, true, Polygons, T>
                                            : patch_normals_kernel<W, false, Polygons, T>;
  kernel<<<plan.count(), block_size, shared_bytes, gpu.stream()>>>(plan, polygons, points, is_wide(points),
                                                                   WarpWriter<T>(normals));
  check_launch("vertex_normals");
}

}  // namespace

template <class T>
void write_patch_normals(const Cuda& gpu, const Patches& plan, const PolygonStars& polygons,
                         const Field<const T>& points, const Field<T>& normals, Weight weight) {
  if (polygons.stars.count > 0) return launch<Weight::area>(gpu, plan, polygons, points, normals);
  // Triangles have kernels of their own, which the mending of polygons would slow by 5%.
  with_weight(weight,
              [&]<class Chosen>(Chosen) { launch<Chosen::value>(gpu, plan, nullptr, points, normals); });
}

template void write_patch_normals(const Cuda&, const Patches&, const PolygonStars&, const Field<const float>&,
                                  const Field<float>&, Weight);
template void write_patch_normals(const Cuda&, const Patches&, const PolygonStars&,
                                  const Field<const double>&, const Field<double>&, Weight);

}  // namespace weft::detail
