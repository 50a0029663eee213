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

struct BinFindings {
  bool faces_scatter;     // faces that follow each other share few bins
  bool vertices_scatter;  // and besides, the vertices of one face lie far apart in memory
  bool overflowed;
};

/// A corner with its vertex's place in the bin, which a scattered mesh would be slow to look up. A slot needs
/// only 20 bits, so polygons have room for it anyway.
template <class Corner>
struct PlacedCorner {
  static constexpr int corner_shift = 64 - 8 * sizeof(Corner);
  static constexpr int place_shift = 24;
  static_assert(max_polygon_corners <= 1 << place_shift);
  std::uint64_t bits;

  __device__ static PlacedCorner of(Corner corner, Index vertex) {
    return {std::uint64_t{corner} << corner_shift | vertex % star_bin_size << place_shift};
  }
  __device__ Index place() const { return static_cast<Index>(bits) >> place_shift; }
  __device__ Corner corner() const { return (bits ^ place() << place_shift) >> corner_shift; }
};

template <class Corner>
struct CornerBins {
  void* entries;
  bool are_placed;  // whether each entry is a PlacedCorner, or a Corner
  BinCount* counts;
  BinFindings* findings;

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
      const std::size_t at = std::size_t{vertices[k] / star_bin_size} * star_bin_room + place;
      if (place >= star_bin_room)
        findings->overflowed = true;
      else if (are_placed)
        static_cast<PlacedCorner<Corner>*>(entries)[at] = PlacedCorner<Corner>::of(first + k, vertices[k]);
      else
        static_cast<Corner*>(entries)[at] = first + k;
    }
  }
};

inline constexpr Index scatter_probes = 1024;

/// Each warp counts the bins of the first corners of 32 faces in a row.
template <class FaceAccess>
__global__ void probe_scatter(FaceAccess faces, std::size_t count, BinFindings* found) {
  const auto face =
      faces[min(threadIdx.x / 32 * count / (scatter_probes / 32) + threadIdx.x % 32, count - 1)];
  const unsigned peers = __match_any_sync(~0U, face.size() > 0 ? face[0] / star_bin_size : 0);
  const int bins = __syncthreads_count(__ffs(peers) - 1 == threadIdx.x % 32);
  const int far =
      __syncthreads_count(face.size() > 1 && max(face[0], face[1]) - min(face[0], face[1]) > 1 << 16);
  if (threadIdx.x == 0) *found = {bins > scatter_probes / 2, min(bins, far) > scatter_probes / 2, false};
}

/// Does nothing if the faces scatter and the bins have no room for places.
template <class FaceAccess>
__global__ void bin_corners(FaceAccess faces, std::size_t count,
                            CornerBins<typename FaceAccess::Corner> bins) {
  const std::size_t f = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (f >= count || (!bins.are_placed && bins.findings->faces_scatter)) return;
  const auto face = faces[f];
  if (face.size() == 3)
    bins.template add<3>({face[0], face[1], face[2]}, faces.corner(f, 0));
  else if (face.size() == 4)
    bins.template add<4>({face[0], face[1], face[2], face[3]}, faces.corner(f, 0));
  else
    for (Index k = 0; k < face.size(); ++k) bins.template add<1>({face[k]}, faces.corner(f, k));
}

template <class FaceAccess, class Body>
__global__ void __launch_bounds__(star_bin_size)
    visit_stars(FaceAccess faces, std::size_t vertex_count, CornerBins<typename FaceAccess::Corner> bins,
                Body body) {
  using Corner = typename FaceAccess::Corner;
  using Scan = cub::BlockScan<Index, star_bin_size, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage scan_storage;
  __shared__ Index starts[star_bin_size];
  __shared__ Corner sorted[star_bin_room];

  const Index count = bins.counts[blockIdx.x].corners;
  if (count > star_bin_room) return;
  const auto for_own_share = [&](const auto& visit) {
#pragma unroll
    for (Index j = 0; j < star_bin_share; ++j)
      if (j * star_bin_size + threadIdx.x < count) visit(j);
  };
  Corner corners[star_bin_share];
  Index places[star_bin_share];  // the vertex within the bin, plus the bin's size times the place in its star
  const std::size_t own = std::size_t{blockIdx.x} * star_bin_room + threadIdx.x;
  if (sizeof(Corner) == 8 || bins.are_placed) {
    const auto* entries = static_cast<const std::uint64_t*>(bins.entries) + own;
    PlacedCorner<Corner> placed[star_bin_share];
    for_own_share([&](Index j) { placed[j] = {read_once(entries + j * star_bin_size)}; });
    for_own_share([&](Index j) {
      corners[j] = placed[j].corner();
      places[j] = placed[j].place();
    });
  } else {
    const Corner* binned = static_cast<const Corner*>(bins.entries) + own;
    for_own_share([&](Index j) { corners[j] = read_once(binned + j * star_bin_size); });
    for_own_share([&](Index j) { places[j] = faces.vertex_of(corners[j]); });
  }
  starts[threadIdx.x] = 0;
  __syncthreads();
  for_own_share([&](Index j) {
    const Index v = places[j] % star_bin_size;
    places[j] = v + star_bin_size * atomicAdd(starts + v, 1);
  });
  __syncthreads();
  const Index valence = starts[threadIdx.x];
  Index start = 0;
  if constexpr (!takes_only_size<Body>) {
    Scan(scan_storage).ExclusiveSum(valence, start);
    starts[threadIdx.x] = start;
    __syncthreads();
    for_own_share(
        [&](Index j) { sorted[starts[places[j] % star_bin_size] + places[j] / star_bin_size] = corners[j]; });
    __syncthreads();
    sort_in_thread(sorted + start, valence);
  }
  const std::size_t vertex = std::size_t{blockIdx.x} * star_bin_size + threadIdx.x;
  if (vertex < vertex_count) visit_star(body, static_cast<Index>(vertex), sorted + start, valence);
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
        counts_(gpu, bins_ + 1) {
    check(cudaMemsetAsync(counts_.data(), 0, counts_.size() * sizeof(BinCount), gpu.stream()),
          "clearing bins");
    // A small mesh is in the cache however it is numbered.
    if (list.size >= 1 << 17)
      probe_scatter<<<1, scatter_probes, 0, gpu.stream()>>>(faces, list.size, bins<FaceAccess>().findings);
    check_launch("probe_scatter");
    // Waiting for the probe would slow down every mesh, so a scattered one gets a second try.
    fill(gpu, faces, list.size, is_polygon_access<FaceAccess>);
    if (findings_.faces_scatter && !are_placed_) fill(gpu, faces, list.size, true);
    if (findings_.overflowed)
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
    visit_stars<<<bins_, star_bin_size, 0, gpu.stream()>>>(faces, vertex_count_, bins<FaceAccess>(), body);
    check_launch("visit_stars");
  }

  bool vertices_scatter() const { return findings_.vertices_scatter; }
  /// The stars of the bins that overflowed.
  const SortedStars& spilled() const { return spilled_; }

 private:
  template <class FaceAccess>
  void fill(const Cuda& gpu, const FaceAccess& faces, std::size_t count, bool with_places) {
    are_placed_ = with_places;
    entries_ = {};
    entries_ = {gpu, std::size_t{bins_} * star_bin_room * (with_places ? 2 : 1)};
    if (count == 0) return;
    bin_corners<<<block_count(count, 256), 256, 0, gpu.stream()>>>(faces, count, bins<FaceAccess>());
    check_launch("bin_corners");
    findings_ = fetch(gpu, bins<FaceAccess>().findings);
  }

  template <class FaceAccess>
  CornerBins<typename FaceAccess::Corner> bins() const {
    return {entries_.data(), are_placed_, counts_.data(),
            reinterpret_cast<BinFindings*>(counts_.data() + bins_)};
  }

  std::size_t vertex_count_;
  unsigned bins_;
  Buffer<BinCount> counts_;  // and then the findings
  BinFindings findings_{};
  bool are_placed_ = false;
  Buffer<Index> entries_;
  SortedStars spilled_;
};

}  // namespace weft::detail
