#pragma once

// The build links gpu_cuda.cpp where it has CUDA, and gpu_none.cpp elsewhere.

#include <optional>
#include <string>

#include "layouts.hpp"

namespace weft::tool {

/// Why no GPU can be used, or nothing if one can. Starts CUDA, which is slow.
std::optional<std::string> why_no_gpu();

NormalCounts add_normals_on_gpu(const Cpu& host, std::size_t layout, MeshData& mesh,
                                const NormalOptions& options);

}  // namespace weft::tool
