#pragma once

// What the benchmarks need of the GPU. machine.hpp has the same for the CPU.

#include <functional>
#include <string>
#include <weft/core/array.hpp>
#include <weft/exec/cuda.hpp>

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw weft::CudaError(cudaGetErrorString(status));
}

template <class Body>
__global__ void plain_kernel(int count, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

template <class Body>
void plain_for(const weft::Cuda& gpu, int count, Body body) {
  plain_kernel<<<(count + 255) / 256, 256, 0, gpu.stream()>>>(count, body);
  check(cudaGetLastError());
}

inline cudaDeviceProp properties() {
  cudaDeviceProp found{};
  check(cudaGetDeviceProperties(&found, 0));
  return found;
}

inline std::string name_of(const weft::Cuda& /*gpu*/) { return properties().name; }
inline std::size_t cache_bytes(const weft::Cuda& /*gpu*/) { return properties().l2CacheSize; }

/// Reads five times the L2 cache, so that no job finds its data there, or has to write back another's.
inline void evict_cache(const weft::Cuda& gpu) {
  static auto junk = [&] {
    auto zeros = weft::make_array<int, 4>(gpu, 5 * cache_bytes(gpu) / sizeof(int4));
    check(cudaMemset(zeros.data(), 0, zeros.size() * sizeof(int4)));
    return zeros;
  }();
  plain_for(gpu, junk.size(), [words = reinterpret_cast<int4*>(junk.data())] __device__(int i) {
    if (words[i].x != 0) words[i].y = 1;
  });
}

inline double cold_time(const weft::Cuda& gpu, const std::function<void()>& run) {
  cudaEvent_t marks[2];
  for (cudaEvent_t& mark : marks) check(cudaEventCreate(&mark));
  evict_cache(gpu);
  check(cudaEventRecord(marks[0], gpu.stream()));
  run();
  check(cudaEventRecord(marks[1], gpu.stream()));
  check(cudaEventSynchronize(marks[1]));
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, marks[0], marks[1]));
  for (cudaEvent_t mark : marks) check(cudaEventDestroy(mark));
  return milliseconds * 1e3;
}
