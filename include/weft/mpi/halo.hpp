#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <weft/mpi/all_or_none.hpp>
#include <weft/mpi/global_ids.hpp>

namespace weft {
namespace mpi {

/// Where messages from and to the GPU lie. `automatic` is `device` if MPI says that it is CUDA-aware.
enum class DeviceBuffers { automatic, device, pinned };

/// All ranks choose the same `shares_errors`.
struct HaloOptions {
  DeviceBuffers buffers = DeviceBuffers::automatic;
  /// Each call tells all ranks whether its arguments are good, in one reduction of 24 bytes. Without that, a
  /// rank talks only to its neighbours, and one that throws must call MPI_Abort.
  bool shares_errors = true;
};

}  // namespace mpi

namespace detail {

/// The part of a halo that its header needs. src/mpi/halo_data.hpp has the rest.
struct HaloSummary {
  MPI_Comm comm = MPI_COMM_NULL;
  int rank = 0;
  std::span<const int> owners;  ///< In the executor's memory.
  std::span<const int> neighbours;
  std::size_t sent_items = 0;
  bool sends_device_memory = false;
};

template <class Exec>
std::shared_ptr<HaloSummary> build_halo(const Exec& exec, MPI_Comm comm,
                                        const std::function<HostVector<mpi::GlobalId>()>& ids,
                                        const mpi::HaloOptions& options);

}  // namespace detail

namespace mpi {

/// Which of a rank's vertices other ranks have too. Copies share one halo, which keeps its message buffers
/// between calls, so only one thread at a time may use it. It may outlive MPI_Finalize.
template <class S>
class Halo {
 public:
  /// Collective. `ids` is in host memory, with an integer for each vertex of this rank, or empty. Neither it
  /// nor `comm` is used afterwards. Throws ArgumentError on all ranks if one has a negative or repeated id.
  template <class Exec, Viewable Ids>
  Halo(const Exec& exec, MPI_Comm comm, const Ids& ids, const HaloOptions& options = {})
      : data_(detail::build_halo(exec, comm, [&] { return detail::to_global_ids(ids); }, options)) {
    static_assert(ViewOf<const Ids>::width == 1, "each vertex has one id");
    static_assert(std::is_same_v<typename Exec::Space, S>, "Cpu makes Host halos, and Cuda Device halos");
  }

  // There is no move, so that a halo is never empty.
  Halo(const Halo&) = default;
  Halo& operator=(const Halo&) = default;

  int rank() const { return data_->rank; }
  std::size_t vertex_count() const { return data_->owners.size(); }
  /// For each vertex, the lowest rank that has it. Like `neighbours`, it lives as long as the halo.
  View<const int, 1, AoS, S> owners() const { return {data_->owners.data(), vertex_count()}; }
  /// The other ranks that have one of these vertices, ascending.
  std::span<const int> neighbours() const { return data_->neighbours; }
  /// The items that `halo_sum` sends to all neighbours together. It receives as many.
  std::size_t sent_items() const { return data_->sent_items; }
  bool sends_device_memory() const { return data_->sends_device_memory; }
  detail::HaloSummary& data() const { return *data_; }

 private:
  std::shared_ptr<detail::HaloSummary> data_;
};

template <class Exec, class Ids>
Halo(const Exec&, MPI_Comm, const Ids&, const HaloOptions& = {}) -> Halo<typename Exec::Space>;

}  // namespace mpi
}  // namespace weft
