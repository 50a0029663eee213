#pragma once

#include <span>
#include <utility>
#include <weft/mpi/global_ids.hpp>

namespace weft::detail {

using PlacedId = std::pair<mpi::GlobalId, Index>;

/// Each id with its place, by ascending id and then place.
HostVector<PlacedId> sorted_ids(std::span<const mpi::GlobalId> ids);

/// Finds a rank's vertices by their ids.
class IdIndex {
 public:
  IdIndex() = default;
  /// Throws ArgumentError if an id is repeated.
  explicit IdIndex(std::span<const mpi::GlobalId> ids);

  /// Throws ArgumentError if there is none.
  Index vertex_with(mpi::GlobalId id) const;

 private:
  HostVector<PlacedId> sorted_;
};

}  // namespace weft::detail
