#pragma once

#include <weft/mpi/global_ids.hpp>

#include "mpi/messages.hpp"

namespace weft::detail {

/// One exchange, as slots of a buffer: first those that are sent, and then those that are received.
struct Routing {
  Traffic traffic;
  HostVector<Index> sent;     ///< The vertex in each slot that is sent.
  HostVector<Index> targets;  ///< The vertices that get a new item.
  HostVector<Index> starts;   ///< Where each target's terms start, and then their number.
  HostVector<Index> terms;    ///< The slots to add up, by ascending rank.
};

struct Sharing {
  HostVector<int> owners;
  Routing update;  ///< From each owner to the other ranks of its vertex.
  Routing sum;     ///< From each rank of a vertex to all others.
};

/// Collective, and throws on all ranks or none.
Sharing find_sharing(MPI_Comm comm, const std::function<HostVector<mpi::GlobalId>()>& ids);

}  // namespace weft::detail
