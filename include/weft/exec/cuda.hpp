#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <weft/core/buffer.hpp>
#include <weft/core/config.hpp>

struct CUstream_st;  // NOLINT(readability-identifier-naming): cudaStream_t points to this

namespace weft {

/// Queues work on one CUDA stream of the calling thread's current device. Calls return before the work is
/// done unless they say otherwise, and throw CudaError on any failure. Cheap to copy, and safe to share.
/// Link `weft::cuda`.
class Cuda {
 public:
  using Space = Device;

  /// The stream stays the caller's. The default is CUDA's legacy default stream.
  explicit Cuda(CUstream_st* stream = nullptr) : stream_(stream) {}

  /// Why no GPU can be used, or nothing if one can.
  static std::optional<std::string> why_unavailable();

  CUstream_st* stream() const { return stream_; }
  /// Waits for all that is queued on the stream. A fault in an earlier kernel is thrown here.
  void synchronize() const;

  detail::Memory allocate(std::size_t bytes, detail::Lifetime lifetime) const;
  /// Queues a copy. Either side may be in host memory.
  void copy_bytes(void* to, const void* from, std::size_t bytes) const;
  /// Waits until the bytes are zero.
  void clear_bytes(void* memory, std::size_t bytes) const;

 private:
  CUstream_st* stream_;
};

namespace detail {

/// Throws CudaError unless `status`, a cudaError_t, says that the kernel started.
void check_launch(const char* kernel, int status);

/// The blocks that cover `count` items. Throws ArgumentError past CUDA's limit on a grid.
unsigned block_count(std::size_t count, std::size_t per_block);

}  // namespace detail
}  // namespace weft

#ifdef __CUDACC__
#include <weft/exec/for_each.cuh>
#endif
