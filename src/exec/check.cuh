#pragma once

#include <cuda_runtime_api.h>

#include <string_view>

namespace weft::detail {

/// Throws CudaError, naming `action` and the cause, unless `status` is success.
void check(cudaError_t status, std::string_view action);

}  // namespace weft::detail
