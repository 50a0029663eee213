#pragma once

#include <cstddef>
#include <weft/exec/cuda.hpp>

namespace weft {
namespace detail {

// The status is read where the launch is, since a shared Weft and its caller each have a CUDA runtime.
void check_launch(const char* kernel, int status = cudaGetLastError());

inline constexpr int for_each_block = 256;

template <class Body>
__global__ void __launch_bounds__(for_each_block) for_each_kernel(std::size_t count, Body body) {
  const std::size_t i = std::size_t{blockIdx.x} * for_each_block + threadIdx.x;
  if (i < count) body(i);
}

}  // namespace detail

/// Queues `body(i)` for each i below `count`. `body` is WEFT_HD and captures its views by value.
template <class Body>
void for_each(const Cuda& gpu, std::size_t count, const Body& body) {
  if (count == 0) return;
  const unsigned blocks = detail::block_count(count, detail::for_each_block);
  detail::for_each_kernel<<<blocks, detail::for_each_block, 0, gpu.stream()>>>(count, body);
  detail::check_launch("for_each");
}

}  // namespace weft
