#pragma once

// What the benchmarks need of the CPU. machine.cuh has the same for the GPU.

#include <functional>
#include <string>
#include <weft/exec/cpu.hpp>

/// Microseconds of one run, with other data in the caches before it.
double cold_time(const weft::Cpu& cpu, const std::function<void()>& run);

std::string name_of(const weft::Cpu& cpu);
/// The size of the last level of cache.
std::size_t cache_bytes(const weft::Cpu& cpu);

#ifdef _OPENMP
/// The loop that a user would write by hand.
template <class Body>
void plain_for(const weft::Cpu& cpu, int count, Body body) {
#pragma omp parallel for num_threads(cpu.threads()) firstprivate(body)
  for (int i = 0; i < count; ++i) body(i);
}
#endif
