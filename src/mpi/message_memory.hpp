#pragma once

// Memory that both an executor's kernels and MPI can use.

#include <weft/exec/cpu.hpp>
#include <weft/exec/cuda.hpp>
#include <weft/mpi/halo.hpp>

namespace weft::detail {

inline bool sends_device_memory(const Cpu& /*cpu*/, mpi::DeviceBuffers /*wish*/) { return false; }
bool sends_device_memory(const Cuda& gpu, mpi::DeviceBuffers wish);

inline Memory message_memory(const Cpu& /*cpu*/, std::size_t bytes, bool /*on_device*/) {
  return Cpu::allocate(bytes, Lifetime::lasting);
}
Memory message_memory(const Cuda& gpu, std::size_t bytes, bool on_device);

}  // namespace weft::detail
