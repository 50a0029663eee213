#include "kernels.hpp"

namespace weft::tool {

std::vector<KernelTime> time_kernels_on_gpu(const MeshData& /*data*/) {
  throw CudaError("this program was built without CUDA");
}

}  // namespace weft::tool
