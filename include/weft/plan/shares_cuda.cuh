#pragma once

// The first pass of `accumulate` on the GPU: one block for each patch.

#include <cstring>
#include <weft/exec/cuda.hpp>
#include <weft/plan/patch_steps.hpp>

namespace weft::detail {

/// Lets `kernel` have this much shared memory, if the device has it. Only the caller's CUDA runtime knows the
/// kernel, so this is not in the library.
template <class Kernel>
bool grant_shared_memory(Kernel kernel, std::size_t bytes) {
  if (bytes <= std::size_t{48} << 10) return true;  // every kernel may have this much
  int device = 0;
  int most = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  // Always the most, so that another thread's launch never finds it lowered.
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
  check_launch("granting shared memory");
  return bytes <= static_cast<std::size_t>(most);
}

/// Loads a part of the plan so that it pushes nothing else out of the cache.
template <class Part>
__device__ Part read_plan(const Part* address) {
  const unsigned word = __ldcs(reinterpret_cast<const unsigned*>(address));
  static_assert(sizeof(Part) == sizeof word);
  Part part;
  memcpy(&part, &word, sizeof part);
  return part;
}

template <int Corners>
__device__ Vec<PatchCorner, Corners> read_cell(const PatchCorner* first) {
  Vec<PatchCorner, Corners> cell;
#pragma unroll
  for (int k = 0; k < Corners; ++k) cell[k] = read_plan(first + k * cell_batch);
  return cell;
}

/// Wide results leave room for few blocks, which must then be large. Large cells need the registers.
template <class Steps>
inline constexpr Index patch_threads = Steps::corners > 4                  ? 256
                                       : sizeof(typename Steps::Share) > 4 ? 512
                                                                           : 256;

/// Without `Shared`, each block has a slab of global memory.
template <bool Shared, class Steps>
__global__ void __launch_bounds__(patch_threads<Steps>)
    shares_kernel(const __grid_constant__ Steps steps, std::size_t first_patch, char* slabs) {
  extern __shared__ uint4 patch_memory[];
  constexpr Index threads = patch_threads<Steps>;
  const auto memory =
      steps.divide(Shared ? static_cast<void*>(patch_memory) : slabs + blockIdx.x * steps.bytes_per_patch());
  const Patch patch = steps.plan.patch(first_patch + blockIdx.x, cells_per_patch(Steps::corners));
  const PatchCorner* corners = steps.plan.patch_corners + patch.first_cell * Steps::corners;
  const Index* vertices = steps.plan.entry_vertices + patch.first_entry;
  const SlotRun* runs = steps.plan.runs + patch.first_entry;

  // Each loop has its next part of the plan on the way while it works.
  const PatchCorner* own = corners + corner_place(min(threadIdx.x, patch.cell_count - 1), 0, Steps::corners);
  auto next_cell = read_cell<Steps::corners>(own);
  if (const std::size_t line = threadIdx.x * 128; line < patch.cell_count * sizeof next_cell)
    asm volatile("prefetch.global.L2 [%0];" ::"l"(reinterpret_cast<const char*>(corners) + line));
  SlotRun next_run = read_plan(runs + min(threadIdx.x, patch.entry_count - 1));
#pragma unroll 2
  for (Index i = threadIdx.x; i < patch.entry_count; i += threads)
    steps.load_entry(memory, i, read_plan(vertices + i));
  __syncthreads();
#pragma unroll 1
  for (Index i = threadIdx.x; i < patch.cell_count; i += threads) {
    const auto cell = next_cell;
    if (i + threads < patch.cell_count)
      next_cell = read_cell<Steps::corners>(own += threads * Steps::corners);
    steps.run_cell(memory, patch.first_cell + i, cell);
  }
  __syncthreads();
#pragma unroll 1
  for (Index i = threadIdx.x; i < patch.entry_count; i += threads) {
    const SlotRun run = next_run;
    if (i + threads < patch.entry_count) next_run = read_plan(runs + i + threads);
    steps.write_share(memory, patch.first_entry + i, run);
  }
}

template <int Corners, int Width, class T, class Element, class... Input>
void write_shares(const Cuda& gpu, const CellPatches& plan, const Element& element,
                  const InputList<0, Input...>& inputs, Vec<T, Width>* shares) {
  using Steps = PatchSteps<Corners, Width, T, Element, Input...>;
  const Steps steps{plan, element, inputs, shares};
  const std::size_t bytes = steps.bytes_per_patch();
  if (grant_shared_memory(shares_kernel<true, Steps>, bytes)) {
    shares_kernel<true><<<plan.count, patch_threads<Steps>, bytes, gpu.stream()>>>(steps, 0, nullptr);
  } else {
    const std::size_t at_once = plan.count < 512 ? plan.count : 512;
    const Buffer<char> slabs(gpu, at_once * bytes);
    for (std::size_t first = 0; first < plan.count; first += at_once) {
      const std::size_t blocks = plan.count - first < at_once ? plan.count - first : at_once;
      shares_kernel<false><<<blocks, patch_threads<Steps>, 0, gpu.stream()>>>(steps, first, slabs.data());
    }
  }
  check_launch("accumulate");
}

}  // namespace weft::detail
