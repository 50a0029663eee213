#include "survey/plain.hpp"

void time_kernels_on_gpu(Stopwatch time, const weft::MeshData& data) {
  const weft::Cuda gpu;
  time.wait = [=] { gpu.synchronize(); };
  time_kernels(gpu, time, data);
  time_plain_loops(gpu, time, data);
}
