#include "exec/fetch_point.cuh"
#include "exec/warp_writer.cuh"
#include "ops/kernels.hpp"
#include "plan/face_patches.hpp"

namespace weft::detail {
namespace {

constexpr Index block_size = 128;

/// A thread has `Each` faces. `corners(j)` are the points of one, and `reload(f)` gets them from the caller's
/// memory. If they are not `at_hand`, only that is used.
template <Index Each, class T, class Corners, class Reload>
__device__ void write_normals(const WarpWriter<T>& writer, bool at_hand, const Corners& corners,
                              const Reload& reload) {
  __shared__ typename WarpWriter<T>::Staging staging[block_size / 32];
  const Index first = blockIdx.x * block_size * Each + threadIdx.x;
  bool trusted = at_hand;
#pragma unroll
  for (Index j = 0; at_hand && j < Each; ++j) {
    const Vec3<T> vector = area_vector(corners(j));
    const T squared = dot(vector, vector);
    trusted &= in_range(squared);
    writer.store_run((first + j * block_size) / 32, unit(vector, squared), staging[threadIdx.x / 32]);
  }

  // Mending comes last, when no registers need to be saved for it.
  __syncwarp();
  if (trusted) return;
  WEFT_NO_UNROLL
  for (Index j = 0, f = first; j < Each && f < writer.field.size; ++j, f += block_size)
    AnyItems<T>{writer.field}.store(f, direction(face_vector(reload(f))));
}

/// A thread's face `j`, or the last of all.
template <Index Each>
__device__ Index own_face(Index j, Index count) {
  return lesser<Index>((blockIdx.x * Each + j) * block_size + threadIdx.x, count - 1);
}

/// A polygon's loads wait on each other, so more threads with fewer registers each do better.
template <class FaceAccess, class T>
constexpr int blocks_at_once = sizeof(T) == 8                  ? 8
                               : is_polygon_access<FaceAccess> ? 12
                                                               : 10;

/// A thread starts all of its loads before it needs one.
template <Index Each, class FaceAccess, class Points, class T>
__global__ void __launch_bounds__(block_size, blocks_at_once<FaceAccess, T>)
    face_normals_kernel(FaceAccess faces, Points points, WarpWriter<T> writer) {
  const auto load = [&](Index f) { return points_of(faces[f], points); };
  decltype(load(0)) corners[Each];
#pragma unroll
  for (Index j = 0; j < Each; ++j) corners[j] = load(own_face<Each>(j, writer.field.size));
  write_normals<Each>(writer, true, [&](Index j) { return corners[j]; }, load);
}

/// One block for each patch.
template <class T>
__global__ void __launch_bounds__(block_size, sizeof(T) == 4 ? 16 : 12)
    compressed_normals_kernel(FacePatches patches, AnyTriangles faces, Field<const T> points,
                              WarpWriter<T> writer) {
  constexpr Index each = patch_size / block_size;
  __shared__ T memory[3 * patch_size];
  const Index start = patches.starts[blockIdx.x];
  const Index count = patches.starts[blockIdx.x + 1] - start;
  Index vertices[each];
  std::uint32_t triangles[each];
#pragma unroll
  for (Index j = 0; j < each; ++j) {
    triangles[j] = read_once(patches.triangles + own_face<each>(j, writer.field.size));
    if (const Index i = j * block_size + threadIdx.x; i < count)
      vertices[j] = read_once(patches.vertices + start + i);
  }
#pragma unroll
  for (Index j = 0; j < each; ++j)
    if (const Index i = j * block_size + threadIdx.x; i < count)
      fetch_point(points, vertices[j], memory + 3 * i);
  await_points();
  const PackedItems<const T> loaded(memory, patch_size);
  write_normals<each>(
      writer, count <= patch_size,
      [&](Index j) { return points_of(FacePatches::places(triangles[j]), loaded); },
      [&](Index f) { return points_of(faces[f], AnyItems<const T>{points}); });
}

template <Index Each, class FaceAccess, class Points, class T>
void launch(const Cuda& gpu, const FaceAccess& faces, const Points& points, const Field<T>& normals) {
  face_normals_kernel<Each><<<block_count(normals.size, block_size * Each), block_size, 0, gpu.stream()>>>(
      faces, points, WarpWriter<T>(normals));
  check_launch("face_normals");
}

}  // namespace

template <class T>
void write_face_normals(const Cuda& gpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals) {
  if (faces.patches != nullptr) {
    compressed_normals_kernel<<<block_count(faces.size, patch_size), block_size, 0, gpu.stream()>>>(
        *faces.patches, AnyTriangles(faces), points, WarpWriter<T>(normals));
    return check_launch("face_normals");
  }
  with_near_mesh(faces, points, [&]<class FaceAccess>(const FaceAccess& access, const auto& items) {
    launch<is_polygon_access<FaceAccess> ? 1 : 2>(gpu, access, items, normals);
  });
}

template void write_face_normals(const Cuda&, const Field<const float>&, const FaceList&,
                                 const Field<float>&);
template void write_face_normals(const Cuda&, const Field<const double>&, const FaceList&,
                                 const Field<double>&);

}  // namespace weft::detail
