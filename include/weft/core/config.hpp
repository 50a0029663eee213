#pragma once

#if __cplusplus < 202002L
#error "Weft needs C++20, also in CUDA files"
#endif

#include <cstdint>
#include <limits>

/// Marks a function or lambda that runs on both executors.
#ifdef __CUDACC__
#define WEFT_HD __host__ __device__
#else
#define WEFT_HD
#endif

namespace weft {

/// The number of a vertex, cell or corner.
using Index = std::uint32_t;

/// The most vertices, cells or corners that a mesh can have. No item has this number.
inline constexpr Index max_count = std::numeric_limits<Index>::max();

/// Where memory lives. It is part of a view's type, so that a mix-up does not compile.
struct Host {};
struct Device {};

}  // namespace weft
