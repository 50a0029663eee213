#pragma once

#include "core/access.hpp"

namespace weft::detail {

/// Stores one item from each lane of a warp. Interleaved items pass through shared memory, so that
/// neighbouring lanes write neighbouring scalars and each sector is written once.
template <class T>
struct WarpWriter {
  static constexpr int room = 3 * 32;  // scalars of shared memory for each warp
  Field<T> field;
  bool packed;
  bool interleaved;

  explicit WarpWriter(const Field<T>& output)
      : field(output), packed(output.packed()), interleaved(output.interleaved()) {}

  /// Item `first + lane`, if the field has it. The whole warp calls this.
  __device__ void store_run(std::size_t first, const Vec3<T>& item, T* shared) const {
    const unsigned lane = threadIdx.x % 32;
    if (packed && first + 32 <= field.size) {
      stage(item, shared);
      T* to = field.component[0] + 3 * first + lane;
      for (int j = 0; j < 3; ++j) __stcs(to + 32 * j, shared[32 * j + lane]);
    } else if (first + lane < field.size) {
      const std::ptrdiff_t at = field.offset(first + lane);
      for (int c = 0; c < 3; ++c) field.component[c][at] = item[c];
    }
  }

  /// Item `i`, or none for `max_count`. The whole warp calls this.
  __device__ void store_at(Index i, const Vec3<T>& item, T* shared) const {
    if (interleaved) {
      stage(item, shared);
      for (int j = 0; j < 3; ++j) {
        const unsigned scalar = 32 * j + threadIdx.x % 32;
        const Index owner = __shfl_sync(~0U, i, static_cast<int>(scalar / 3));
        if (owner != max_count) field.component[0][owner * (field.skip + 1) + scalar % 3] = shared[scalar];
      }
    } else if (i != max_count) {
      for (int c = 0; c < 3; ++c) field.component[c][field.offset(i)] = item[c];
    }
  }

 private:
  __device__ static void stage(const Vec3<T>& item, T* shared) {
    __syncwarp();
    for (int c = 0; c < 3; ++c) shared[3 * (threadIdx.x % 32) + c] = item[c];
    __syncwarp();
  }
};

}  // namespace weft::detail
