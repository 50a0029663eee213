#pragma once

#include <mpi.h>

#include <functional>

namespace weft::mpi {

/// Runs `step`, which does not communicate, and waits for all ranks of `comm`. If it threw on any, all throw
/// the error of the lowest such rank, with "rank N: " before its message. Weft's errors and std::bad_alloc
/// keep their type, and others become `Error`.
void all_or_none(MPI_Comm comm, const std::function<void()>& step);

}  // namespace weft::mpi
