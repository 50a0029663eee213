#pragma once

// Sums from cells to vertices, as a user would write them for the CPU. plain_scatter.cuh has the GPU's.
// `cell(c, add)` calls `add(vertex, value)` for each corner, and `finish` turns each sum into a result.

#include <omp.h>

#include <algorithm>
#include <functional>
#include <weft/exec/cpu.hpp>

template <class Cell, class Value>
[[gnu::flatten]] void add_cells(const Cell cell, int begin, int end, Value* sums) {
  for (int c = begin; c < end; ++c)
    cell(c, [=](weft::Index v, const Value& given) { sums[v] = sums[v] + given; });
}

/// The first thread adds into the results, and each other one into an array of its own.
template <class Value>
class BufferedScatter {
 public:
  BufferedScatter(const weft::Cpu& cpu, int vertices)
      : threads_(cpu.threads()), vertices_(vertices), spare_(cpu, (threads_ - 1) * vertices_) {}

  template <class Cell, class Finish = std::identity>
  void operator()(int cells, const Cell& cell, Value* results, Finish finish = {}) const {
    const auto sums_of = [=, spare = spare_.data(), size = vertices_](long thread) {
      return thread == 0 ? results : spare + (thread - 1) * size;
    };
#pragma omp parallel num_threads(threads_) firstprivate(sums_of, results)
    {
      const long thread = omp_get_thread_num();
      std::fill_n(sums_of(thread), vertices_, Value{});
      add_cells(cell, thread * cells / threads_, (thread + 1) * cells / threads_, sums_of(thread));
#pragma omp barrier
#pragma omp for
      for (long v = 0; v < vertices_; ++v) {
        Value sum = results[v];
        for (long other = 1; other < threads_; ++other) sum = sum + sums_of(other)[v];
        results[v] = finish(sum);
      }
    }
  }

 private:
  long threads_;
  long vertices_;
  weft::detail::Buffer<Value> spare_;
};
