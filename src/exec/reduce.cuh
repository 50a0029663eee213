#pragma once

#include <algorithm>
#include <cstddef>
#include <cub/block/block_reduce.cuh>
#include <numeric>
#include <vector>

#include "exec/primitives.hpp"

namespace weft::detail {

inline constexpr int reduce_block = 512;

template <class Result, class Value, class Combine>
__global__ void __launch_bounds__(reduce_block)
    reduce_kernel(std::size_t count, Result result, Value value, Combine combine, Result* partial) {
  using BlockReduce = cub::BlockReduce<Result, reduce_block>;
  __shared__ typename BlockReduce::TempStorage storage;
#pragma unroll 4
  for (std::size_t i = blockIdx.x * reduce_block + threadIdx.x; i < count; i += gridDim.x * reduce_block)
    result = combine(result, value(i));
  result = BlockReduce(storage).Reduce(result, combine);
  if (threadIdx.x == 0) partial[blockIdx.x] = result;
}

/// As on the CPU. Waits for the result.
template <class Result, class Value, class Combine>
Result reduce(const Cuda& gpu, std::size_t count, Result identity, const Value& value,
              const Combine& combine) {
  if (count == 0) return identity;
  const unsigned blocks = std::min(block_count(count, reduce_block), 512U);
  const Buffer<Result> on_device(gpu, blocks);
  reduce_kernel<<<blocks, reduce_block, 0, gpu.stream()>>>(count, identity, value, combine, on_device.data());
  check_launch("reduce");
  std::vector<Result> partial(blocks);
  gpu.copy_bytes(partial.data(), on_device.data(), blocks * sizeof(Result));
  gpu.synchronize();
  return std::accumulate(partial.begin(), partial.end(), identity, combine);
}

}  // namespace weft::detail
