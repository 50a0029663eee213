#pragma once

// The star of a vertex is the list of its corners, in the order in which they are stored. Summing in that
// order gives the same bits on every executor. Each executor finds the stars in its own way, behind one
// interface:
//
//   const auto stars = find_stars(exec, list, lifetime);
//   stars.for_each(exec, faces, [](Index vertex, const Corner* corners, Index count) { ... });

#include <weft/topology/faces.hpp>

#include "exec/primitives.hpp"

namespace weft::detail {

template <class Space>
class Stars;

template <class Exec>
Stars<typename Exec::Space> find_stars(const Exec& exec, const FaceList& faces, Lifetime lifetime);

/// Where each star would start if all stood in a row, and then the total.
template <class Exec, class FaceAccess>
Buffer<Index> star_starts(const Exec& exec, const Stars<typename Exec::Space>& stars, const FaceAccess& faces,
                          std::size_t vertex_count, Lifetime lifetime = Lifetime::scratch) {
  Buffer<Index> starts(exec, vertex_count + 1, lifetime);
  Index* sizes = starts.data();
  for_each(exec, 1, [=] WEFT_BACKEND(std::size_t) { sizes[vertex_count] = 0; });
  stars.for_each(exec, faces, [=] WEFT_BACKEND(Index v, const typename FaceAccess::Corner*, Index size) {
    sizes[v] = size;
  });
  exclusive_scan(exec, sizes, vertex_count + 1);
  return starts;
}

}  // namespace weft::detail

#ifdef __CUDACC__
#include "topology/stars_cuda.cuh"
#else
#include "topology/stars_cpu.hpp"
#endif
