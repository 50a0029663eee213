#pragma once

// The first pass of `accumulate` on the GPU: one block for each patch.

#include <cstring>
#include <weft/exec/cuda.hpp>
#include <weft/plan/patch_steps.hpp>

namespace weft::detail {

struct BlockShape {
  const void* kernel =
      nullptr;  // each .cu file has its own copy of a kernel, but all share a static variable
  int device = -1;
  std::size_t bytes = 0;
  bool is_shared = false;  // whether shared memory holds a patch
  int threads = 128;
};

/// Small blocks overlap their phases best, so a larger one must bring clearly more threads. Only the caller's
/// CUDA runtime knows the kernel, so this is not in the library.
template <class Kernel>
BlockShape choose_block(Kernel kernel, int device, std::size_t bytes, int most_threads) {
  int room = 0;
  cudaDeviceGetAttribute(&room, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  // Always the most, so that another thread's launch never finds it lowered.
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, room);
  BlockShape shape{reinterpret_cast<const void*>(kernel), device, bytes,
                   bytes <= static_cast<std::size_t>(room)};
  for (int threads = shape.threads, resident = 0; shape.is_shared && threads <= most_threads; threads *= 2) {
    int blocks = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, bytes);
    if (4 * blocks * threads <= 5 * resident) continue;
    resident = blocks * threads;
    shape.threads = threads;
  }
  check_launch("preparing accumulate");
  return shape;
}

/// A part of the plan, loaded so that it pushes nothing else out of the cache. It stays one word until it is
/// used: nvcc would take it apart and put it together again in each round of a loop.
template <class Part>
struct Fetched {
  static_assert(sizeof(Part) == sizeof(unsigned));
  unsigned word;

  __device__ Part get() const {
    Part part;
    memcpy(&part, &word, sizeof part);
    return part;
  }
};

template <class Part>
__device__ Fetched<Part> read_plan(const Part* address) {
  return {__ldcs(reinterpret_cast<const unsigned*>(address))};
}

template <int Corners>
__device__ Vec<Fetched<PatchCorner>, Corners> read_cell(const PatchCorner* first) {
  Vec<Fetched<PatchCorner>, Corners> cell;
#pragma unroll
  for (int k = 0; k < Corners; ++k) cell[k] = read_plan(first + k * cell_batch);
  return cell;
}

/// Large cells need all the registers that a thread can have.
template <class Steps>
inline constexpr int most_patch_threads = Steps::corners > 4 ? 256 : 512;

/// Some of Weft's own elements gain from being held to fewer registers, which makes room for more threads.
template <class Steps>
inline constexpr int least_patch_blocks =
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
    requires { requires decltype(Steps::element)::weft_caps_registers; } ? 3 :
#endif
                                                                         1;

/// Without `Shared`, each block has a slab of global memory.
template <bool Shared, class Steps>
__global__ void __launch_bounds__(most_patch_threads<Steps>, least_patch_blocks<Steps>)
    shares_kernel(const __grid_constant__ Steps steps, std::size_t first_patch, char* slabs) {
  extern __shared__ uint4 patch_memory[];
  const Index threads = blockDim.x;
  const auto memory =
      steps.divide(Shared ? static_cast<void*>(patch_memory) : slabs + blockIdx.x * steps.bytes_per_patch());
  const Patch patch = steps.plan.patch(first_patch + blockIdx.x);
  const PatchCorner* corners = steps.plan.patch_corners + patch.first_cell * Steps::corners;
  const Index* vertices = steps.plan.entry_vertices + patch.first_entry;
  const SlotRun* runs = steps.plan.runs + patch.first_entry;

  // Each loop has its next part of the plan on the way while it works.
  const PatchCorner* own = corners + corner_place(min(threadIdx.x, patch.cell_count - 1), 0, Steps::corners);
  auto next_cell = read_cell<Steps::corners>(own);
  auto next_run = read_plan(runs + min(threadIdx.x, patch.entry_count - 1));
  for (Index i = threadIdx.x; i < patch.entry_count; i += 2 * threads) {
    const Index other = i + threads;
    const Index pair[] = {__ldcs(vertices + i), __ldcs(vertices + min(other, patch.entry_count - 1))};
    const auto first = steps.record_of(pair[0]);
    if (other < patch.entry_count) memory.entries.store(other, steps.record_of(pair[1]));
    memory.entries.store(i, first);
  }
  __syncthreads();
#pragma unroll 1
  for (Index i = threadIdx.x; i < patch.cell_count; i += threads) {
    Vec<PatchCorner, Steps::corners> cell;
#pragma unroll
    for (int k = 0; k < Steps::corners; ++k) cell[k] = next_cell[k].get();
    if (i + threads < patch.cell_count)
      next_cell = read_cell<Steps::corners>(own += threads * Steps::corners);
    steps.run_cell(memory, patch.first_cell + i, cell);
  }
  __syncthreads();
#pragma unroll 1
  for (Index i = threadIdx.x; i < patch.entry_count; i += threads) {
    const SlotRun run = next_run.get();
    if (i + threads < patch.entry_count) next_run = read_plan(runs + i + threads);
    steps.write_share(memory, run, steps.plan.destination(patch.first_entry + i));
  }
}

template <int Corners, class Results, class Element, class... Input>
void write_shares(const Cuda& gpu, const CellPatches& plan, const Element& element,
                  const InputList<0, Input...>& inputs, const Outputs<Results>& outputs) {
  using Steps = PatchSteps<Corners, Results, Element, Input...>;
  const Steps steps{plan, element, inputs, outputs};
  const std::size_t bytes = steps.bytes_per_patch();
  int device = 0;
  check_launch("finding the device", cudaGetDevice(&device));
  static thread_local BlockShape shape;
  const auto kernel = shares_kernel<true, Steps>;
  if (shape.kernel != reinterpret_cast<const void*>(kernel) || shape.device != device || shape.bytes != bytes)
    shape = choose_block(kernel, device, bytes, most_patch_threads<Steps>);
  if (shape.is_shared) {
    kernel<<<plan.count, shape.threads, bytes, gpu.stream()>>>(steps, 0, nullptr);
  } else {
    const std::size_t at_once = plan.count < 512 ? plan.count : 512;
    const Buffer<char> slabs(gpu, at_once * bytes);
    for (std::size_t first = 0; first < plan.count; first += at_once) {
      const std::size_t blocks = plan.count - first < at_once ? plan.count - first : at_once;
      shares_kernel<false><<<blocks, shape.threads, 0, gpu.stream()>>>(steps, first, slabs.data());
    }
  }
  check_launch("accumulate");
}

}  // namespace weft::detail
