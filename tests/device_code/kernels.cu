// Each kernel of the particle study over views and by hand, for same_accesses.py to compare as PTX.

#include "study/particle_kernels.hpp"

template <class L, int First, int Count>
using Part = weft::View<float, Count, weft::Slice<L, 7, First>, weft::Device>;

__device__ inline std::size_t item() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

// NOLINTBEGIN(bugprone-macro-parentheses): `L` is a type
#define WEFT_KERNELS(name, L)                                                                 \
  extern "C" __global__ void energy_views_##name(float* data, std::size_t size, float* out) { \
    out[item()] = EnergyOverViews<Part<L, 3, 4>>{{data, size}}(item());                       \
  }                                                                                           \
  extern "C" __global__ void energy_plain_##name(float* data, std::size_t size, float* out) { \
    out[item()] = PlainEnergy<3, PlainArray<float, 7, L>>{{data, size}}(item());              \
  }                                                                                           \
  extern "C" __global__ void step_views_##name(float* data, std::size_t size) {               \
    StepOverViews<Part<L, 0, 3>, Part<L, 3, 3>>{{data, size}, {data, size}}(item());          \
  }                                                                                           \
  extern "C" __global__ void step_plain_##name(float* data, std::size_t size) {               \
    using Plain = PlainArray<float, 7, L>;                                                    \
    PlainStep<3, Plain, Plain>{{data, size}, {data, size}}(item());                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

WEFT_KERNELS(aos, weft::AoS)
WEFT_KERNELS(soa, weft::SoA)
WEFT_KERNELS(aosoa, weft::AoSoA<32>)
WEFT_KERNELS(padded, weft::PaddedAoS<4>)

extern "C" __global__ void aligned_views(float* data, std::size_t size) {
  const weft::View<float, 8, weft::AlignedAoS, weft::Device> items(data, size);
  items.store(item(), items.load(item()) * 2);
}
