#include "exec/warp_writer.cuh"
#include "ops/kernels.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {
namespace {

constexpr int block_size = 128;

/// A thread takes `Each` faces, and starts all of their loads before it needs one.
template <int Each, class FaceAccess, class Points, class T>
__global__ void __launch_bounds__(block_size)
    face_normals_kernel(FaceAccess faces, Points points, WarpWriter<T> writer) {
  __shared__ T staging[block_size / 32][WarpWriter<T>::room];
  const std::size_t first = std::size_t{blockIdx.x} * block_size * Each + threadIdx.x / 32 * 32;
  decltype(points_of(faces[0], points)) corners[Each];
#pragma unroll
  for (int j = 0; j < Each; ++j)
    corners[j] =
        points_of(faces[lesser(first + j * block_size + threadIdx.x % 32, writer.field.size - 1)], points);
#pragma unroll
  for (int j = 0; j < Each; ++j)
    writer.store_run(first + j * block_size, direction(face_vector(corners[j])), staging[threadIdx.x / 32]);
}

}  // namespace

template <class T>
void write_face_normals(const Cuda& gpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals) {
  with_mesh(faces, points, [&]<class FaceAccess>(const FaceAccess& access, const auto& items) {
    constexpr int each = std::is_same_v<FaceAccess, AnyPolygons> ? 1 : 2;
    face_normals_kernel<each><<<block_count(faces.size, block_size * each), block_size, 0, gpu.stream()>>>(
        access, items, WarpWriter<T>(normals));
  });
  check_launch("face_normals");
}

template void write_face_normals(const Cuda&, const Field<const float>&, const FaceList&,
                                 const Field<float>&);
template void write_face_normals(const Cuda&, const Field<const double>&, const FaceList&,
                                 const Field<double>&);

}  // namespace weft::detail
