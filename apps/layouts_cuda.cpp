#include <weft/exec/cuda.hpp>

#include "layouts.hpp"

namespace weft::tool {

NormalCounts add_normals_on_gpu(const Cpu& host, std::size_t layout, MeshData& mesh,
                                const NormalOptions& options) {
  return add_normals_in_layout(Cuda(), host, layout, mesh, options);
}

}  // namespace weft::tool
