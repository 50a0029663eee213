#include <weft/exec/cuda.hpp>

#include "gpu.hpp"

namespace weft::tool {

std::optional<std::string> why_cuda_is_unavailable() { return Cuda::why_unavailable(); }

}  // namespace weft::tool
