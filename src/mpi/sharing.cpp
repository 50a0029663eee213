// Each id has a home rank, which all can work out. Ranks report their ids there, and each home tells the
// ranks that reported the same id about one another. So a rank holds about as many ids as it has vertices.

#include "mpi/sharing.hpp"

#include <algorithm>
#include <tuple>

#include "math/mix.hpp"
#include "mpi/delivery.hpp"
#include "mpi/id_index.hpp"

namespace weft::detail {
namespace {

using mpi::GlobalId;

/// Another rank that has a vertex. In this order, two ranks list their common vertices alike.
struct Share {
  int rank;
  Index vertex;
  GlobalId id;

  bool operator<(const Share& other) const { return std::tie(rank, id) < std::tie(other.rank, other.id); }
};

/// Ids that are close share a home, so that a rank with runs of ids writes to few.
int home_of(GlobalId id, int ranks) { return static_cast<int>(mix(id >> 10) % ranks); }

/// At a home: what to tell whom. The vertices are left for the ranks to fill in.
void introduce(std::span<const GlobalId> reported, std::span<const Parcel> reporters,
               HostVector<Share>& shares, HostVector<Address>& addresses) {
  HostVector<int> reporter;
  reporter.reserve(reported.size());
  for (const Parcel& parcel : reporters) reporter.insert(reporter.end(), parcel.count, parcel.rank);
  const HostVector<PlacedId> sorted = sorted_ids(reported);
  for (auto first = sorted.begin(), end = first; first != sorted.end(); first = end) {
    end = std::find_if(first, sorted.end(), [&](const PlacedId& next) { return next.first != first->first; });
    for (const auto& [id, told] : std::span(first, end))
      for (const PlacedId& other : std::span(first, end)) {
        if (other.second == told) continue;
        addresses.push_back({reporter[told], static_cast<Index>(shares.size())});
        shares.push_back({reporter[other.second], 0, id});
      }
  }
  require_at_most("pairs of ranks at shared vertices", shares.size(), max_count);
}

HostVector<Share> find_shares(MPI_Comm comm, std::span<const GlobalId> ids) {
  const Delivery to_homes(comm, [&, ranks = rank_count(comm)] {
    HostVector<Address> homes(ids.size());
    for (Index v = 0; v < ids.size(); ++v) homes[v] = {home_of(ids[v], ranks), v};
    return homes;
  });
  const HostVector<GlobalId> reported = to_homes.send(ids.data());
  HostVector<Share> answers;
  const Delivery from_homes(comm, [&] {
    HostVector<Address> addresses;
    introduce(reported, to_homes.incoming(), answers, addresses);
    return addresses;
  });
  return from_homes.send(answers.data());
}

struct Term {
  Index vertex;
  int rank;
  Index slot;

  auto operator<=>(const Term&) const = default;
};

/// `sends(rank, vertex)` says whether that rank's item counts at the vertex.
template <class Sends>
Routing route(std::span<const Share> shares, int own_rank, bool adds_own, const Sends& sends) {
  require_at_most("shared vertices on one rank", shares.size(), max_count / 2);
  Routing routing;
  std::vector<Term> terms;
  Index slot = 0;
  for (const Share& share : shares) {
    if (!sends(own_rank, share.vertex)) continue;
    add_item(routing.traffic.outgoing, share.rank);
    routing.sent.push_back(share.vertex);
    if (adds_own) terms.push_back({share.vertex, own_rank, slot});
    ++slot;
  }
  for (const Share& share : shares) {
    if (!sends(share.rank, share.vertex)) continue;
    add_item(routing.traffic.incoming, share.rank);
    terms.push_back({share.vertex, share.rank, slot++});
  }
  std::ranges::sort(terms);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (i == 0 || terms[i].vertex != terms[i - 1].vertex) {
      routing.targets.push_back(terms[i].vertex);
      routing.starts.push_back(routing.terms.size());
    } else if (terms[i].rank == terms[i - 1].rank) {
      continue;  // this rank's own item, as sent to another neighbour
    }
    routing.terms.push_back(terms[i].slot);
  }
  routing.starts.push_back(routing.terms.size());
  return routing;
}

}  // namespace

Sharing find_sharing(MPI_Comm comm, const std::function<HostVector<GlobalId>()>& ids) {
  HostVector<GlobalId> own;
  IdIndex index;
  mpi::all_or_none(comm, [&] { index = IdIndex(own = ids()); });
  HostVector<Share> shares = find_shares(comm, own);

  Sharing sharing;
  mpi::all_or_none(comm, [&, rank = rank_in(comm)] {
    HostVector<int>& owners = sharing.owners;
    owners.assign(own.size(), rank);
    std::sort(shares.begin(), shares.end());
    for (Share& share : shares) {
      share.vertex = index.vertex_with(share.id);
      owners[share.vertex] = std::min(owners[share.vertex], share.rank);
    }
    sharing.update = route(shares, rank, false, [&](int sender, Index v) { return sender == owners[v]; });
    sharing.sum = route(shares, rank, true, [](int /*sender*/, Index /*v*/) { return true; });
  });
  return sharing;
}

}  // namespace weft::detail
