#pragma once

// Hints to the caches. Each does something on one executor only.

#include <cstddef>
#include <weft/core/config.hpp>

namespace weft::detail {

/// How far a CPU loop that gathers should prefetch.
inline constexpr std::size_t items_ahead = 32;

/// Starts bringing memory into a CPU's cache. Without the asm, g++ drops every function that does only this.
WEFT_HD inline void prefetch([[maybe_unused]] const void* address) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(address);
  asm volatile("");
#endif
}

/// Loads a value that is not needed again, so that on the GPU it pushes nothing else out of the cache.
template <class T>
WEFT_HD T read_once(const T* address) {
#ifdef __CUDA_ARCH__
  return __ldcs(address);
#else
  return *address;
#endif
}

template <class T>
WEFT_HD void write_once(T* address, const T& value) {
#ifdef __CUDA_ARCH__
  __stcs(address, value);
#else
  *address = value;
#endif
}

}  // namespace weft::detail
