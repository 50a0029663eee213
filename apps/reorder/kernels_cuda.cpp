#include "kernels.hpp"

namespace weft::tool {

std::vector<KernelTime> time_kernels_on_gpu(const MeshData& data) {
  return time_kernels(Cuda(), "GPU", data);
}

}  // namespace weft::tool
