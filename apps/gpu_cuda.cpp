#include <weft/exec/cuda.hpp>

#include "gpu.hpp"

namespace weft::tool {

std::optional<std::string> why_no_gpu() { return Cuda::why_unavailable(); }

NormalCounts add_normals_on_gpu(const Cpu& host, std::size_t layout, MeshData& mesh,
                                const NormalOptions& options) {
  return add_normals_in_layout(Cuda(), host, layout, mesh, options);
}

}  // namespace weft::tool
