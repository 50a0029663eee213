#include "survey/plain.hpp"

void time_kernels_on_gpu(Stopwatch time, const weft::MeshData& data) {
  const weft::Cuda gpu;
  time.wait_with([=] { gpu.synchronize(); });
  add_plain_loops(gpu, time, data);
  time_kernels(gpu, time, data);
}
