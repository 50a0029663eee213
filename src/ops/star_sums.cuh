#pragma once

// A block for each long star. The sum must be in order, so one warp adds a tile of terms while the others
// work out the next.

#include "ops/star_sums.hpp"

namespace weft::detail {

inline constexpr Index star_tile = 256;

template <class Entry, class Terms, class T>
__global__ void __launch_bounds__(star_tile + 32)
    long_stars_kernel(StarList<Entry> stars, Terms terms, AnyItems<T> normals) {
  __shared__ NormalSum tiles[2][star_tile];
  __shared__ NormalSum sum;
  const Index star = stars.long_stars[blockIdx.x];
  const Index vertex = stars.vertex(star);
  const std::size_t size = stars.size(star);
  const Index lane = threadIdx.x - star_tile;  // of the warp that adds
  if (lane == 0) sum = {};
  __syncthreads();
  for (std::size_t first = 0; first < size; first += star_tile) {
    NormalSum* tile = tiles[first / star_tile % 2];
    const Index count = lesser<std::size_t>(star_tile, size - first);
    if (threadIdx.x < count) tile[threadIdx.x] = terms(vertex, stars[star], first + threadIdx.x);
    const bool is_unscaled =
        threadIdx.x < count ? tile[threadIdx.x].exponent == 0 : lane != 0 || sum.exponent == 0;
    if (__syncthreads_and(is_unscaled) == 0) {
      for (Index j = 0; lane == 0 && j < count; ++j) sum.add(tile[j]);
    } else if (lane < 4) {
      double part = sum.part(lane);
#pragma unroll 16
      for (Index j = 0; j < count; ++j) part += tile[j].part(lane);
      sum.part(lane) = part;
    }
  }
  __syncthreads();
  if (lane == 0) normals.store(vertex, sum.normal<T>());
}

template <class Entry, class Terms, class T>
void write_long_stars(const Cuda& gpu, const StarList<Entry>& stars, const Terms& terms,
                      const Field<T>& normals) {
  if (stars.long_count == 0) return;
  long_stars_kernel<<<stars.long_count, star_tile + 32, 0, gpu.stream()>>>(stars, terms,
                                                                           AnyItems<T>{normals});
  check_launch("vertex_normals of long stars");
}

template <class Entry, class Terms, class T>
void write_stars(const Cuda& gpu, const StarList<Entry>& stars, const Terms& terms, const Field<T>& normals) {
  const WriteStar<Terms, T> write{terms, {normals}};
  for_each(gpu, stars.count, [=] WEFT_BACKEND(std::size_t i) {
    if (stars.size(i) <= short_star) write(stars.vertex(i), stars[i], stars.size(i));
  });
  write_long_stars(gpu, stars, terms, normals);
}

}  // namespace weft::detail
