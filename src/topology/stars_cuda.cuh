#pragma once

// Corners go, in any order, into bins of consecutive vertices. A block then sorts one bin in shared memory.
// The few bins that overflow are served by `sort_stars`, which would take three times as long for all.

#include <cub/block/block_scan.cuh>

#include "exec/check.cuh"
#include "exec/primitives.hpp"
#include "topology/face_access.hpp"
#include "topology/sorted_stars.hpp"
#include "topology/stars.hpp"

namespace weft::detail {

inline constexpr Index star_bin_size = 256;
inline constexpr Index star_bin_share = 8;  // a closed triangle mesh has six corners for each vertex
inline constexpr Index star_bin_room = star_bin_size * star_bin_share;

/// Atomics on one cache line wait for each other, so each count has a line of its own.
struct alignas(128) BinCount {
  Index corners;
};

template <class Corner>
struct CornerBins {
  Corner* corners;
  BinCount* counts;
  Index* overflowed;

  /// Adds `Count` corners of a face. The lanes that add to one bin share an atomic, and all are in flight at
  /// once.
  template <int Count>
  __device__ void add(const Vec<Index, Count>& vertices, Corner first) const {
    const unsigned active = __activemask();
    const unsigned lower_lanes = (1U << (threadIdx.x % 32)) - 1;
    unsigned peers[Count];
    Index start[Count] = {};
    for (int k = 0; k < Count; ++k) {
      const Index bin = vertices[k] / star_bin_size;
      peers[k] = __match_any_sync(active, bin);
      if ((peers[k] & lower_lanes) == 0) start[k] = atomicAdd(&counts[bin].corners, __popc(peers[k]));
    }
    for (int k = 0; k < Count; ++k) {
      const Index place = __shfl_sync(active, start[k], __ffs(peers[k]) - 1) + __popc(peers[k] & lower_lanes);
      if (place < star_bin_room)
        corners[std::size_t{vertices[k] / star_bin_size} * star_bin_room + place] = first + k;
      else
        *overflowed = 1;
    }
  }
};

template <class FaceAccess>
__global__ void bin_corners(FaceAccess faces, std::size_t count,
                            CornerBins<typename FaceAccess::Corner> bins) {
  const std::size_t f = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (f >= count) return;
  const auto face = faces[f];
  if (face.size() == 3)
    bins.template add<3>({face[0], face[1], face[2]}, faces.corner(f, 0));
  else
    for (Index k = 0; k < face.size(); ++k) bins.template add<1>({face[k]}, faces.corner(f, k));
}

template <class FaceAccess, class Body>
__global__ void __launch_bounds__(star_bin_size)
    visit_stars(FaceAccess faces, std::size_t vertex_count, const typename FaceAccess::Corner* binned,
                const BinCount* counts, Body body) {
  using Corner = typename FaceAccess::Corner;
  using Scan = cub::BlockScan<Index, star_bin_size, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage scan_storage;
  __shared__ Index starts[star_bin_size];
  __shared__ Corner sorted[star_bin_room];

  const Index count = counts[blockIdx.x].corners;
  if (count > star_bin_room) return;
  const auto for_own_share = [&](const auto& visit) {
#pragma unroll
    for (Index j = 0; j < star_bin_share; ++j)
      if (j * star_bin_size + threadIdx.x < count) visit(j);
  };
  Corner corners[star_bin_share];
  Index places[star_bin_share];  // the vertex within the bin, plus the bin's size times the place in its star
  binned += std::size_t{blockIdx.x} * star_bin_room + threadIdx.x;
  for_own_share([&](Index j) { corners[j] = read_once(binned + j * star_bin_size); });
  for_own_share([&](Index j) { places[j] = faces.vertex_of(corners[j]); });
  starts[threadIdx.x] = 0;
  __syncthreads();
  for_own_share([&](Index j) {
    const Index v = places[j] % star_bin_size;
    places[j] = v + star_bin_size * atomicAdd(starts + v, 1);
  });
  __syncthreads();
  const Index valence = starts[threadIdx.x];
  Index start = 0;
  Scan(scan_storage).ExclusiveSum(valence, start);
  starts[threadIdx.x] = start;
  __syncthreads();
  for_own_share(
      [&](Index j) { sorted[starts[places[j] % star_bin_size] + places[j] / star_bin_size] = corners[j]; });
  __syncthreads();

  const std::size_t vertex = std::size_t{blockIdx.x} * star_bin_size + threadIdx.x;
  if (vertex >= vertex_count) return;
  sort_in_thread(sorted + start, valence);
  body(static_cast<Index>(vertex), sorted + start, valence);
}

inline Buffer<Index> rank_spilled(const Cuda& gpu, std::size_t vertex_count, const BinCount* counts) {
  return rank_chosen(gpu, vertex_count, [=] WEFT_BACKEND(std::size_t v) {
    return counts[v / star_bin_size].corners > star_bin_room;
  });
}

template <>
class Stars<Device> {
 public:
  /// Waits, to learn whether a bin has overflowed.
  template <class FaceAccess>
  Stars(const Cuda& gpu, const FaceAccess& faces, const FaceList& list)
      : vertex_count_(list.vertex_count),
        bins_(block_count(vertex_count_, star_bin_size)),
        corners_(gpu, std::size_t{bins_} * star_bin_room * sizeof(typename FaceAccess::Corner)),
        counts_(gpu, bins_ + 1) {
    check(cudaMemsetAsync(counts_.data(), 0, counts_.size() * sizeof(BinCount), gpu.stream()),
          "clearing bins");
    if (list.size == 0) return;
    Index* overflowed = &counts_.data()[bins_].corners;
    bin_corners<<<block_count(list.size, 256), 256, 0, gpu.stream()>>>(
        faces, list.size, {corners<FaceAccess>(), counts_.data(), overflowed});
    check_launch("bin_corners");
    if (fetch(gpu, overflowed) != 0)
      spilled_ = sort_stars(gpu, list, rank_spilled(gpu, vertex_count_, counts_.data()));
  }

  template <class FaceAccess, class Body>
  void for_each(const Cuda& gpu, const FaceAccess& faces, const Body& body) const {
    for_each_binned(gpu, faces, body);
    spilled_.for_each(gpu, faces, body);
  }

  template <class FaceAccess, class Body>
  void for_each_binned(const Cuda& gpu, const FaceAccess& faces, const Body& body) const {
    if (bins_ == 0) return;
    visit_stars<<<bins_, star_bin_size, 0, gpu.stream()>>>(faces, vertex_count_, corners<FaceAccess>(),
                                                           counts_.data(), body);
    check_launch("visit_stars");
  }

  /// The stars of the bins that overflowed.
  const SortedStars& spilled() const { return spilled_; }

 private:
  template <class FaceAccess>
  typename FaceAccess::Corner* corners() const {
    return reinterpret_cast<typename FaceAccess::Corner*>(corners_.data());
  }

  std::size_t vertex_count_;
  unsigned bins_;
  Buffer<char> corners_;
  Buffer<BinCount> counts_;
  SortedStars spilled_;
};

}  // namespace weft::detail
