#include "exec/check.cuh"
#include "mpi/communicator.hpp"
#include "mpi/message_memory.hpp"

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

namespace weft::detail {
namespace {

bool is_built_for_cuda() {
#if defined(OMPI_HAVE_MPI_EXT_CUDA) || (defined(MPICH_NUMVERSION) && MPICH_NUMVERSION >= 40001300)
  return MPIX_Query_cuda_support() != 0;
#else
  return false;
#endif
}

/// Open MPI 4 answers the query above from its build, even where this setting turns the support off.
bool is_cuda_turned_off() {
  int threads = 0, variable = 0, count = 0;
  check_mpi(MPI_Query_thread(&threads));
  if (MPI_T_init_thread(threads, &threads) != MPI_SUCCESS) return true;
  bool is_off = false;
  if (MPI_T_cvar_handle handle{};
      MPI_T_cvar_get_index("opal_cuda_support", &variable) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(variable, nullptr, &handle, &count) == MPI_SUCCESS) {
    std::uint64_t value = 0;  // room for a bool or an int
    is_off = MPI_T_cvar_read(handle, &value) != MPI_SUCCESS || value == 0;
    MPI_T_cvar_handle_free(&handle);
  }
  MPI_T_finalize();
  return is_off;
}

}  // namespace

bool sends_device_memory(const Cuda& /*gpu*/, mpi::DeviceBuffers wish) {
  if (wish != mpi::DeviceBuffers::automatic) return wish == mpi::DeviceBuffers::device;
  static const bool is_cuda_aware = is_built_for_cuda() && !is_cuda_turned_off();
  return is_cuda_aware;
}

/// Kernels read and write pinned memory in place, which saves two copies.
Memory message_memory(const Cuda& gpu, std::size_t bytes, bool on_device) {
  if (on_device) return gpu.allocate(bytes, Lifetime::lasting);
  void* memory = nullptr;
  check(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped), "allocating pinned memory");
  return {memory, {[](void* pinned, void* /*context*/) { cudaFreeHost(pinned); }}};
}

}  // namespace weft::detail
