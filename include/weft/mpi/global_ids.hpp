#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <weft/core/error.hpp>
#include <weft/core/view.hpp>
#include <weft/mesh/host_vector.hpp>
#include <weft/mpi/all_or_none.hpp>

namespace weft {
namespace mpi {

/// The name of a vertex on all ranks. Ids need not be consecutive.
using GlobalId = std::uint64_t;

}  // namespace mpi

namespace detail {

/// All components of all items, in a row. Throws ArgumentError for a negative one.
template <Viewable Ids>
HostVector<mpi::GlobalId> to_global_ids(const Ids& ids) {
  using V = ViewOf<const Ids>;
  static_assert(std::is_integral_v<typename V::Scalar> && std::is_same_v<typename V::Space, Host>,
                "global ids are integers in host memory");
  const V items = ids.view();
  HostVector<mpi::GlobalId> all(items.size() * V::width);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto id = items(i / V::width, i % V::width);
    if constexpr (std::is_signed_v<typename V::Scalar>)
      if (id < 0) throw ArgumentError("the global id " + std::to_string(id) + " is negative");
    all[i] = static_cast<std::make_unsigned_t<typename V::Scalar>>(id);
  }
  return all;
}

HostVector<Index> places_among(std::span<const mpi::GlobalId> ids, std::span<const mpi::GlobalId> wanted);

}  // namespace detail

namespace mpi {

/// Collective, for cells that name their vertices by global id: the place in `ids` of each corner, cell after
/// cell. Throws ArgumentError on all ranks if an id is negative, is twice in `ids`, or is missing there.
template <Viewable Ids, Viewable Corners>
HostVector<Index> local_corners(MPI_Comm comm, const Ids& ids, const Corners& cells) {
  static_assert(ViewOf<const Ids>::width == 1, "each vertex has one id");
  HostVector<Index> corners;
  all_or_none(comm, [&] {
    corners = detail::places_among(detail::to_global_ids(ids), detail::to_global_ids(cells));
  });
  return corners;
}

}  // namespace mpi
}  // namespace weft
