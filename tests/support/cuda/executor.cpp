#include "executor.hpp"

#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <weft/core/error.hpp>

Exec executor() {
  static cudaStream_t stream = nullptr;
  if (stream != nullptr) return Exec(stream);
  if (const auto reason = weft::Cuda::why_unavailable()) {
    std::printf("Skipped: %s\n", reason->c_str());
    std::exit(77);
  }
  if (cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess)
    throw weft::CudaError("the tests cannot create their stream");
  return Exec(stream);
}

Exec executor_of_this_thread() { return Exec(cudaStreamPerThread); }
