#pragma once

// All of Weft, apart from interop/. It needs no CUDA header, and any C++20 compiler takes it.

#include <weft/core/access_cost.hpp>
#include <weft/core/array.hpp>
#include <weft/core/make_view.hpp>
#include <weft/exec/cpu.hpp>
#include <weft/exec/cuda.hpp>
#include <weft/exec/sum.hpp>
#include <weft/io/mesh_file.hpp>
#include <weft/mesh/add_normals.hpp>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/inspect.hpp>
#include <weft/mesh/move_data.hpp>
#include <weft/mesh/renumber.hpp>
#include <weft/mesh/select.hpp>
#include <weft/ops/centres.hpp>
#include <weft/ops/copy.hpp>
#include <weft/ops/fem.hpp>
#include <weft/ops/normals.hpp>
#include <weft/ops/permute.hpp>
#include <weft/ops/transform.hpp>
#include <weft/plan/accumulate.hpp>
#include <weft/plan/plan.hpp>
#include <weft/reorder/metrics.hpp>
#include <weft/reorder/orderings.hpp>
#include <weft/reorder/partition.hpp>
#include <weft/topology/faces.hpp>
#include <weft/topology/sparsity.hpp>
