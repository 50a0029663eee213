#include <cstdint>

#include "exec/primitives.hpp"
#include "math/number.hpp"
#include "ops/translate.hpp"

namespace weft::detail {
namespace {

constexpr Index block_size = 256;

template <class T>
struct alignas(16) Chunk {
  static constexpr Index size = 16 / sizeof(T);
  T scalars[size];
};

/// A thread takes 16 aligned bytes, and touches only those of them that are the field's. Row y of the grid
/// has the run that starts at component y.
template <class T>
__global__ void __launch_bounds__(block_size)
    translate_kernel(const __grid_constant__ Vec<T*, translate_width> starts, ScalarRun run, bool owns_gaps,
                     const __grid_constant__ Offset<T> offset) {
  constexpr Index size = Chunk<T>::size;
  __shared__ T offsets[translate_width];
  T* const start = starts[blockIdx.y];
  const Index lead = reinterpret_cast<std::uintptr_t>(start) % sizeof(Chunk<T>) / sizeof(T);
  const std::size_t first = (std::size_t{blockIdx.x} * block_size + threadIdx.x) * size - lead;
  // The same place in a round of tiles, in 32 bits.
  const Index round = run.period << run.shift;
  const Index place = blockIdx.x % round * (block_size * size) + threadIdx.x * size + size * round - lead;

  Index components[size];
  bool is_own[size];
  bool is_whole = true;
  components[0] = (place >> run.shift) % run.period;
#pragma unroll
  for (Index k = 0; k < size; ++k) {
    const Index in_tile = (place + k) & ((1U << run.shift) - 1);
    if (k > 0)
      components[k] = in_tile > 0                           ? components[k - 1]
                      : components[k - 1] + 1 == run.period ? 0
                                                            : components[k - 1] + 1;
    is_own[k] = components[k] < run.width && (first + k < run.whole_length ||
                                              (first + k < run.length && in_tile < run.items_in_last_tile));
    is_whole &= is_own[k];
  }
  is_whole |= owns_gaps && is_own[0] && first + size <= run.length;
  T* const at = start + static_cast<std::ptrdiff_t>(first);
  Chunk<T> chunk;
  if (is_whole) chunk = *reinterpret_cast<const Chunk<T>*>(at);
#pragma unroll
  for (Index k = 0; k < size; ++k)
    if (!is_whole && is_own[k]) chunk.scalars[k] = at[k];

  if (threadIdx.x < run.width) offsets[threadIdx.x] = offset[blockIdx.y + threadIdx.x];
  __syncthreads();
#pragma unroll
  for (Index k = 0; k < size; ++k) {
    if (is_own[k]) chunk.scalars[k] += offsets[components[k]];
    if (!is_whole && is_own[k]) at[k] = chunk.scalars[k];
  }
  if (is_whole) *reinterpret_cast<Chunk<T>*>(at) = chunk;
}

template <class T>
void translate_runs(const Cuda& gpu, const Wide<T>& field, const ScalarRun& run, bool owns_gaps,
                    unsigned runs, const Offset<T>& offset) {
  constexpr Index per_block = block_size * Chunk<T>::size;
  const dim3 grid(block_count(run.length + Chunk<T>::size - 1, per_block), runs);
  translate_kernel<<<grid, block_size, 0, gpu.stream()>>>(field.component, run, owns_gaps, offset);
  check_launch("translate");
}

template <class T>
void translate_items(const Cuda& gpu, const Wide<T>& field, const Offset<T>& offset) {
  for_each(gpu, field.size, [=] __device__(std::size_t i) {
    Offset<T> item{};
    WEFT_UNROLL
    for (int c = 0; c < translate_width; ++c)
      if (c < field.width) item[c] = field.component[c][field.offset(i)];
    WEFT_UNROLL
    for (int c = 0; c < translate_width; ++c)
      if (c < field.width) field.component[c][field.offset(i)] = item[c] + offset[c];
  });
}

}  // namespace

template <class T>
void translate_field(const Cuda& gpu, const Wide<T>& field, const Offset<T>& offset, bool owns_gaps) {
  if (field.size == 0) return;
  if (const auto run = run_of(field))
    translate_runs(gpu, field, *run, owns_gaps, 1, offset);
  else if (field.skip == 0)
    translate_runs(gpu, field, {0, 1, 1, field.size, field.size, 0}, false, field.width, offset);
  else
    translate_items(gpu, field, offset);
}

template void translate_field(const Cuda&, const Wide<float>&, const Offset<float>&, bool);
template void translate_field(const Cuda&, const Wide<double>&, const Offset<double>&, bool);

}  // namespace weft::detail
