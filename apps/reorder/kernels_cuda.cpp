#include "kernels.hpp"

namespace weft::tool {

std::vector<KernelTime> time_kernels_on_gpu(const MeshData& data) {
  if (const auto reason = Cuda::why_unavailable()) throw CudaError(*reason);
  return time_kernels(Cuda(), "GPU", data);
}

}  // namespace weft::tool
