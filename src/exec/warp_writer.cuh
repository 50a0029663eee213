#pragma once

#include "core/access.hpp"
#include "exec/cache_hints.hpp"

namespace weft::detail {

/// Stores one item from each lane of a warp. Interleaved items pass through shared memory, so that
/// neighbouring lanes write neighbouring scalars and each sector is written once.
template <class T>
struct WarpWriter {
  /// Each warp needs one of these in shared memory.
  struct alignas(16) Staging {
    T scalars[3 * 32];
  };

  Field<T> field;
  Index wide_runs;  // the runs of 32 items that can go out as 16 bytes a lane
  bool interleaved;

  explicit WarpWriter(const Field<T>& output)
      : field(output), wide_runs(is_wide(output) ? output.size / 32 : 0), interleaved(output.interleaved()) {}

  /// Item `32 * run + lane`, if the field has it. The whole warp calls this.
  __device__ void store_run(Index run, const Vec3<T>& item, Staging& shared) const {
    const unsigned lane = threadIdx.x % 32;
    if (run < wide_runs) {
      constexpr unsigned words = sizeof(Staging) / sizeof(uint4);
      stage(item, shared);
      uint4* to = reinterpret_cast<uint4*>(field.component[0]) + std::size_t{run} * words + lane;
      for (unsigned i = 0; i < words; i += 32)
        if (i + lane < words) write_once(to + i, reinterpret_cast<const uint4*>(&shared)[i + lane]);
    } else if (const std::size_t i = std::size_t{run} * 32 + lane; i < field.size) {
      for (int c = 0; c < 3; ++c) field.component[c][field.offset(i)] = item[c];
    }
  }

  /// Item `i`, or none for `max_count`. The whole warp calls this.
  __device__ void store_at(Index i, const Vec3<T>& item, Staging& shared) const {
    if (interleaved) {
      stage(item, shared);
      for (int j = 0; j < 3; ++j) {
        const unsigned scalar = 32 * j + threadIdx.x % 32;
        const Index owner = __shfl_sync(~0U, i, static_cast<int>(scalar / 3));
        if (owner != max_count)
          field.component[0][owner * (field.skip + 1) + scalar % 3] = shared.scalars[scalar];
      }
    } else if (i != max_count) {
      for (int c = 0; c < 3; ++c) field.component[c][field.offset(i)] = item[c];
    }
  }

 private:
  __device__ static void stage(const Vec3<T>& item, Staging& shared) {
    __syncwarp();
    for (int c = 0; c < 3; ++c) shared.scalars[3 * (threadIdx.x % 32) + c] = item[c];
    __syncwarp();
  }
};

}  // namespace weft::detail
