#pragma once

/// Before a loop, these ask g++, clang and nvcc to unroll it in full, or not at all.
#if defined(__CUDA_ARCH__)
#define WEFT_UNROLL _Pragma("unroll")
#define WEFT_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define WEFT_UNROLL
#define WEFT_NO_UNROLL
#else
#define WEFT_UNROLL _Pragma("GCC unroll 32")
#define WEFT_NO_UNROLL _Pragma("GCC unroll 1")
#endif
