#include "study.hpp"

Device gpu_device(const Settings& /*settings*/) {
  throw weft::CudaError("this program was built without CUDA");
}
