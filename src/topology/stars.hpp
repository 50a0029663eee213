#pragma once

// The star of a vertex is the list of its corners, in the order in which they are stored. Summing in that
// order gives the same bits on every executor. Each executor finds the stars in its own way, behind one
// interface:
//
//   const auto stars = find_stars(exec, list);
//   stars.for_each(exec, faces, [](Index vertex, const Corner* corners, Index count) { ... });
//   stars.for_each(exec, faces, [](Index vertex, Index count) { ... });  // which saves sorting the corners

#include <weft/topology/faces.hpp>

#include "exec/primitives.hpp"

namespace weft::detail {

template <class Space>
class Stars;

template <class Exec>
Stars<typename Exec::Space> find_stars(const Exec& exec, const FaceList& faces);

}  // namespace weft::detail

#ifdef __CUDACC__
#include "topology/stars_cuda.cuh"
#else
#include "topology/stars_cpu.hpp"
#endif
