#pragma once

#include <cuda_pipeline_primitives.h>

#include <weft/core/field.hpp>

namespace weft::detail {

/// Starts copying a point to shared memory, with no register held while it is on its way.
template <class T>
__device__ void fetch_point(const Field<const T>& points, std::size_t vertex, T* to) {
  const std::ptrdiff_t at = points.offset(vertex);
  for (int c = 0; c < 2; ++c) __pipeline_memcpy_async(to + c, points.component[c] + at, sizeof(T));
  if (points.width == 3)
    __pipeline_memcpy_async(to + 2, points.component[2] + at, sizeof(T));
  else
    to[2] = 0;
}

/// Waits until what the whole block has fetched is there.
inline __device__ void await_points() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

}  // namespace weft::detail
