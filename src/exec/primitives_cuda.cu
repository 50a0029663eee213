#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <utility>

#include "exec/check.cuh"
#include "exec/primitives.hpp"

namespace weft::detail {
namespace {

/// CUB's algorithms are called twice: to ask how much scratch memory they need, and to run.
template <class Algorithm>
void run_cub(const Cuda& gpu, const char* name, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes), name);
  const Buffer<char> scratch(gpu, bytes);
  check(algorithm(scratch.data(), bytes), name);
}

}  // namespace

void exclusive_scan(const Cuda& gpu, Index* values, std::size_t count) {
  run_cub(gpu, "scan", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, values, count, gpu.stream());
  });
}

template <class Key>
void sort_pairs(const Cuda& gpu, Buffer<Key>& keys, Buffer<Index>& values, int bits, Lifetime lifetime) {
  if (keys.size() == 0 || bits == 0) return;
  Buffer<Key> other_keys(gpu, keys.size());
  Buffer<Index> other_values(gpu, keys.size(), lifetime);
  cub::DoubleBuffer<Key> key_pair(keys.data(), other_keys.data());
  cub::DoubleBuffer<Index> value_pair(values.data(), other_values.data());
  run_cub(gpu, "sort", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, key_pair, value_pair,
                                           static_cast<Index>(keys.size()), 0, bits, gpu.stream());
  });
  if (key_pair.Current() != keys.data()) std::swap(keys, other_keys);
  if (value_pair.Current() != values.data()) std::swap(values, other_values);
}

template void sort_pairs(const Cuda&, Buffer<std::uint32_t>&, Buffer<Index>&, int, Lifetime);
template void sort_pairs(const Cuda&, Buffer<std::uint64_t>&, Buffer<Index>&, int, Lifetime);

}  // namespace weft::detail
