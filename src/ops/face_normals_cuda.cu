#include "exec/warp_writer.cuh"
#include "ops/kernels.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {
namespace {

constexpr Index block_size = 128;

/// A thread takes `Each` faces, and starts all of their loads before it needs one.
template <Index Each, class FaceAccess, class Points, class T>
__global__ void __launch_bounds__(block_size, sizeof(T) == 4 ? 10 : 8)
    face_normals_kernel(FaceAccess faces, Points points, WarpWriter<T> writer) {
  __shared__ typename WarpWriter<T>::Staging staging[block_size / 32];
  const Index first = blockIdx.x * block_size * Each + threadIdx.x;
  const auto face = [&](Index j) { return lesser<Index>(first + j * block_size, writer.field.size - 1); };
  decltype(points_of(faces[0], points)) corners[Each];
#pragma unroll
  for (Index j = 0; j < Each; ++j) corners[j] = points_of(faces[face(j)], points);
  bool trusted = true;
#pragma unroll
  for (Index j = 0; j < Each; ++j) {
    const Vec3<T> vector = area_vector(corners[j]);
    const T squared = dot(vector, vector);
    trusted &= in_range(squared);
    writer.store_run((first + j * block_size) / 32, unit(vector, squared), staging[threadIdx.x / 32]);
  }

  // Mending comes last, when no registers need to be saved for it.
  __syncwarp();
  if (trusted) return;
  WEFT_NO_UNROLL
  for (Index j = 0; j < Each && first + j * block_size < writer.field.size; ++j)
    AnyItems<T>{writer.field}.store(face(j), direction(face_vector(points_of(faces[face(j)], points))));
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
  with_near_mesh(faces, points, [&]<class FaceAccess>(const FaceAccess& access, const auto& items) {
    launch<is_polygon_access<FaceAccess> ? 1 : 2>(gpu, access, items, normals);
  });
}

template void write_face_normals(const Cuda&, const Field<const float>&, const FaceList&,
                                 const Field<float>&);
template void write_face_normals(const Cuda&, const Field<const double>&, const FaceList&,
                                 const Field<double>&);

}  // namespace weft::detail
