#include "gpu.hpp"

namespace weft::tool {

constexpr const char* no_cuda = "this program was built without CUDA";

std::optional<std::string> why_no_gpu() { return no_cuda; }

NormalCounts add_normals_on_gpu(const Cpu& /*host*/, std::size_t /*layout*/, MeshData& /*mesh*/,
                                const NormalOptions& /*options*/) {
  throw CudaError(no_cuda);
}

}  // namespace weft::tool
