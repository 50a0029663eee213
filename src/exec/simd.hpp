#pragma once

// The compiler's vector types, with the width chosen at run time. Each lane rounds as a scalar would.

#include <cstring>
#include <type_traits>

#include "math/number.hpp"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

namespace weft::detail {

template <class T, int Bytes>
struct VectorType {
  using Type [[gnu::vector_size(Bytes)]] = T;
};

template <class T, int Bytes>
using Lanes = typename VectorType<T, Bytes>::Type;

/// A vector from any address. Unlike memcpy, this folds into the instruction that uses it.
template <class Vector>
inline Vector load_vector(const void* from) {
  using Unaligned [[gnu::vector_size(sizeof(Vector)), gnu::aligned(1), gnu::may_alias]] = ScalarOf<Vector>;
  return *static_cast<const Unaligned*>(from);
}

template <class Vector>
inline void store_vector(void* to, Vector values) {
  using Unaligned [[gnu::vector_size(sizeof(Vector)), gnu::aligned(1), gnu::may_alias]] = ScalarOf<Vector>;
  *static_cast<Unaligned*>(to) = values;
}

template <class Body>
[[gnu::flatten]] auto run_narrow(const Body& body) {
  return body(std::integral_constant<int, 16>{});
}

#ifdef __x86_64__

// Only this function is built for AVX2, with all that it calls inlined, so no shared code needs AVX2.
template <class Body>
[[gnu::target("avx2"), gnu::flatten]] auto run_wide(const Body& body) {
  return body(std::integral_constant<int, 32>{});
}

/// Tests clear this to run the narrow code.
inline bool use_avx2 = (__builtin_cpu_init(), __builtin_cpu_supports("avx2") != 0);

/// Returns `body(bytes)` with the size of the widest vectors, as a constant, and compiled for them.
template <class Body>
auto with_simd(const Body& body) {
  return use_avx2 ? run_wide(body) : run_narrow(body);
}

/// Stores past the cache, which saves reading the memory first. `to` is aligned to 16 bytes.
template <class Vector>
inline void stream_store(void* to, const Vector& values) {
  const auto words = reinterpret_cast<Lanes<long long, sizeof(Vector)>>(values);
  _mm_stream_si128(static_cast<__m128i*>(to), __builtin_shufflevector(words, words, 0, 1));
  if constexpr (sizeof(Vector) == 32)
    _mm_stream_si128(static_cast<__m128i*>(to) + 1, __builtin_shufflevector(words, words, 2, 3));
}

inline void finish_streaming() { _mm_sfence(); }

template <class Mask>
inline bool all_lanes(const Mask& mask) {
  const auto words = reinterpret_cast<Lanes<long long, sizeof(Mask)>>(mask);
  __m128i both = __builtin_shufflevector(words, words, 0, sizeof(Mask) > 8 ? 1 : 0);
  if constexpr (sizeof(Mask) == 32) both &= __builtin_shufflevector(words, words, 2, 3);
  return _mm_movemask_epi8(both) == 0xffff;
}

#else

inline bool use_avx2 = false;

template <class Body>
auto with_simd(const Body& body) {
  return run_narrow(body);
}

template <class Vector>
inline void stream_store(void* to, const Vector& values) {
  store_vector(to, values);
}

inline void finish_streaming() {}

template <class Mask>
inline bool all_lanes(const Mask& mask) {
  const auto words = reinterpret_cast<Lanes<long long, sizeof(Mask)>>(mask);
  return (words[0] & words[sizeof(Mask) / 8 - 1]) == -1;
}

#endif

}  // namespace weft::detail
