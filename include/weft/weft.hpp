#pragma once

// All of Weft, apart from interop/ and mpi/. It needs no CUDA header, and any C++20 compiler takes it.
//
// Every name in namespace `weft` is public, except what is in `weft::detail` or has one of its types in its
// signature. Unless a declaration or the top of its file says otherwise:
//  - A function keeps no reference to its arguments, and its result owns its memory. A `View` owns nothing.
//  - Any threads may call at once, so long as none writes to memory or an object that another uses.
//  - With `Cpu` a call returns when its work is done. With `Cuda` it queues the work on the executor's
//    stream, and its arguments' memory must stay alive until the stream has reached it.
//  - A size that does not match, or an index or count out of range, throws ArgumentError. A lack of host
//    memory throws std::bad_alloc, and any CUDA failure CudaError.

#include <weft/core/access_cost.hpp>
#include <weft/core/array.hpp>
#include <weft/core/make_view.hpp>
#include <weft/exec/cpu.hpp>
#include <weft/exec/cuda.hpp>
#include <weft/exec/sum.hpp>
#include <weft/io/mesh_file.hpp>
#include <weft/io/pieces.hpp>
#include <weft/mesh/add_normals.hpp>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/inspect.hpp>
#include <weft/mesh/move_data.hpp>
#include <weft/mesh/renumber.hpp>
#include <weft/mesh/select.hpp>
#include <weft/ops/copy.hpp>
#include <weft/ops/fem.hpp>
#include <weft/ops/normals.hpp>
#include <weft/ops/permute.hpp>
#include <weft/ops/transform.hpp>
#include <weft/plan/accumulate.hpp>
#include <weft/plan/compress.hpp>
#include <weft/plan/plan.hpp>
#include <weft/reorder/metrics.hpp>
#include <weft/reorder/orderings.hpp>
#include <weft/reorder/partition.hpp>
#include <weft/topology/centres.hpp>
#include <weft/topology/faces.hpp>
#include <weft/topology/sparsity.hpp>
