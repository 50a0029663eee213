#include "mpi/id_index.hpp"

#include <algorithm>

namespace weft::detail {

using std::to_string;

HostVector<PlacedId> sorted_ids(std::span<const mpi::GlobalId> ids) {
  require_at_most("vertices on one rank", ids.size(), max_count);
  HostVector<PlacedId> sorted(ids.size());
  for (Index place = 0; place < ids.size(); ++place) sorted[place] = {ids[place], place};
  std::ranges::sort(sorted);
  return sorted;
}

IdIndex::IdIndex(std::span<const mpi::GlobalId> ids) : sorted_(sorted_ids(ids)) {
  const auto twice = std::ranges::adjacent_find(sorted_, {}, &PlacedId::first);
  if (twice != sorted_.end())
    throw ArgumentError("the vertices " + to_string(twice[0].second) + " and " + to_string(twice[1].second) +
                        " have the same global id, " + to_string(twice->first));
}

Index IdIndex::vertex_with(mpi::GlobalId id) const {
  const auto found = std::ranges::lower_bound(sorted_, id, {}, &PlacedId::first);
  if (found == sorted_.end() || found->first != id)
    throw ArgumentError("no vertex here has the global id " + to_string(id));
  return found->second;
}

HostVector<Index> places_among(std::span<const mpi::GlobalId> ids, std::span<const mpi::GlobalId> wanted) {
  const IdIndex index(ids);
  HostVector<Index> places(wanted.size());
  std::ranges::transform(wanted, places.begin(), [&](mpi::GlobalId id) { return index.vertex_with(id); });
  return places;
}

}  // namespace weft::detail
