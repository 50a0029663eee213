#pragma once

// The GPU's side of plain_scatter.hpp, with atomics.

#include <type_traits>

#include "support/machine.cuh"

template <class T>
__device__ void add_atomically(T& sum, T value) {
  atomicAdd(&sum, value);
}

template <class T, int N>
__device__ void add_atomically(weft::Vec<T, N>& sum, const weft::Vec<T, N>& value) {
  for (int c = 0; c < N; ++c) atomicAdd(&sum[c], value[c]);
}

template <class Value>
class AtomicScatter {
 public:
  AtomicScatter(const weft::Cuda& gpu, int vertices) : gpu_(gpu), vertices_(vertices) {}

  template <class Cell>
  void operator()(int cells, const Cell& cell, Value* results) const {
    check(cudaMemsetAsync(results, 0, vertices_ * sizeof(Value), gpu_.stream()));
    plain_for(gpu_, cells, [=] __device__(int c) {
      cell(c, [&](weft::Index v, const Value& given) { add_atomically(results[v], given); });
    });
  }

  template <class Cell, class Finish>
  void operator()(int cells, const Cell& cell, Value* results, Finish finish) const {
    (*this)(cells, cell, results);
    plain_for(gpu_, vertices_, [=] __device__(int v) { results[v] = finish(results[v]); });
  }

 private:
  weft::Cuda gpu_;
  int vertices_;
};
