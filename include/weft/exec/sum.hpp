#pragma once

// Sums in one fixed order on both executors. A block of values is dealt to 256 running sums, which are then
// added in halves; the sums of the blocks are added in the same way.

#include <cstddef>
#include <type_traits>
#include <weft/exec/cpu.hpp>
#include <weft/exec/cuda.hpp>

namespace weft {
namespace detail {

inline constexpr std::size_t sum_lanes = 256;
inline constexpr std::size_t sum_block = 16 * sum_lanes;

template <class T>
struct StoredValue {
  const T* values;
  WEFT_HD T operator()(std::size_t i) const { return values[i]; }
};

template <class T, class Value>
void sum_blocks(const Cpu& cpu, std::size_t count, const Value& value, T* sums) {
  cpu.for_ranges(count, 8 * sum_block, [&](std::size_t first, std::size_t end) {
    while (first < end) {
      T& result = sums[first / sum_block];
      T lanes[sum_lanes] = {};
      for (std::size_t row = 0; row < sum_block / sum_lanes && first < end; ++row, first += sum_lanes) {
        const std::size_t filled = end - first < sum_lanes ? end - first : sum_lanes;
        for (std::size_t lane = 0; lane < filled; ++lane) lanes[lane] += value(first + lane);
      }
      for (std::size_t half = sum_lanes / 2; half > 0; half /= 2)
        for (std::size_t lane = 0; lane < half; ++lane) lanes[lane] += lanes[lane + half];
      result = lanes[0];
    }
  });
}

#ifdef __CUDACC__

template <class T, class Value>
__global__ void __launch_bounds__(sum_lanes) sum_kernel(std::size_t count, Value value, T* sums) {
  __shared__ T lanes[sum_lanes];
  const std::size_t first = blockIdx.x * sum_block + threadIdx.x;
  T own = 0;
  if ((blockIdx.x + std::size_t{1}) * sum_block <= count) {  // with no tests between them, the loads overlap
#pragma unroll 8
    for (std::size_t row = 0; row < sum_block / sum_lanes; ++row) own += value(first + row * sum_lanes);
  } else {
    for (std::size_t i = first; i < count; i += sum_lanes) own += value(i);
  }
  lanes[threadIdx.x] = own;
  for (unsigned half = sum_lanes / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) lanes[threadIdx.x] = own += lanes[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = own;
}

template <class T, class Value>
void sum_blocks(const Cuda& gpu, std::size_t count, const Value& value, T* sums) {
  sum_kernel<<<block_count(count, sum_block), sum_lanes, 0, gpu.stream()>>>(count, value, sums);
  check_launch("sum");
}

#endif

}  // namespace detail

/// The sum of `value(i)` for each i below `count`, as the number type `T`. It is the same for every run,
/// thread count and executor. Waits for the result. On the GPU, `value` is as for `for_each`.
template <class T, class Exec, class Value>
T sum(const Exec& exec, std::size_t count, const Value& value) {
  T total = 0;
  if (count == 0) return total;
  const detail::Buffer<T> sums(exec, (count - 1) / detail::sum_block + 1);
  detail::sum_blocks(exec, count, value, sums.data());
  if (sums.size() > 1) return sum<T>(exec, sums.size(), detail::StoredValue<T>{sums.data()});
  exec.copy_bytes(&total, sums.data(), sizeof total);
  exec.synchronize();
  return total;
}

}  // namespace weft
