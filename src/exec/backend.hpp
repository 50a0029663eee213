#pragma once

// Sources that include this are compiled twice: by the C++ compiler into weft::weft, and by nvcc into
// weft::cuda. Each time they instantiate their templates for `Backend`.

#include "exec/primitives.hpp"

#ifdef __CUDACC__
#include "exec/map_items.cuh"
#include "exec/reduce.cuh"
#else
#include "exec/map_items.hpp"
#include "exec/reduce.hpp"
#endif

namespace weft::detail {

#ifdef __CUDACC__
using Backend = Cuda;
#else
using Backend = Cpu;
#endif

}  // namespace weft::detail
