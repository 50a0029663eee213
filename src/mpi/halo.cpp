#include "mpi/halo_data.hpp"

namespace weft::detail {
namespace {

SlotLists slot_lists(const Backend& exec, const Routing& routing) {
  return {routing.traffic,
          lasting_copy(exec, routing.sent),
          lasting_copy(exec, routing.targets),
          lasting_copy(exec, routing.starts),
          lasting_copy(exec, routing.terms),
          {}};
}

}  // namespace

template <class Exec>
std::shared_ptr<HaloSummary> build_halo(const Exec& exec, MPI_Comm comm,
                                        const std::function<HostVector<mpi::GlobalId>()>& ids,
                                        const mpi::HaloOptions& options) {
  const auto halo = std::make_shared<HaloData>(comm);
  const Sharing sharing = find_sharing(halo->comm, ids);
  agree(halo->comm, {Call::options, 0, options.shares_errors}, [&] {
    halo->shares_errors = options.shares_errors;
    halo->sends_device_memory = sends_device_memory(exec, options.buffers);
    halo->rank = rank_in(halo->comm);
    halo->owner_memory = lasting_copy(exec, sharing.owners);
    halo->owners = {halo->owner_memory.data(), sharing.owners.size()};
    for (const Parcel& parcel : sharing.sum.traffic.outgoing) halo->neighbour_memory.push_back(parcel.rank);
    halo->neighbours = halo->neighbour_memory;
    halo->sent_items = sharing.sum.sent.size();
    halo->update = slot_lists(exec, sharing.update);
    halo->sum = slot_lists(exec, sharing.sum);
  });
  return halo;
}

template std::shared_ptr<HaloSummary> build_halo(const Backend&, MPI_Comm,
                                                 const std::function<HostVector<mpi::GlobalId>()>&,
                                                 const mpi::HaloOptions&);

}  // namespace weft::detail
