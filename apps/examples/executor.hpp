#pragma once

#include <vector>
#include <weft/weft.hpp>

// This is all that differs between an example for the GPU and for the CPU.
#ifdef __CUDACC__
using Executor = weft::Cuda;
#else
using Executor = weft::Cpu;
#endif

using Numbers = weft::Array<double, 1, weft::AoS, Executor::Space>;

template <int N = 1>
auto upload(const Executor& exec, const std::vector<double>& values) {
  auto array = weft::make_array<double, N>(exec, values.size() / N);
  weft::copy(exec, weft::view<N>(values), array);
  return array;
}

template <int N = 1, class Items>
weft::HostVector<double> download(const Executor& exec, const Items& items) {
  weft::HostVector<double> values(N * items.size());
  weft::copy(exec, items, weft::view<N>(values));
  return values;
}
