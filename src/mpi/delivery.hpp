#pragma once

#include <weft/core/config.hpp>
#include <weft/mesh/host_vector.hpp>

#include "mpi/messages.hpp"

namespace weft::detail {

/// An item on its way to a rank.
struct Address {
  int rank;
  Index item;

  auto operator<=>(const Address&) const = default;
};

/// Sends items of an array to ranks that do not know what to expect. Items arrive in the order of their
/// senders, and then of their numbers there. All of it is collective, and throws on all ranks or none.
class Delivery {
 public:
  /// `addresses` may repeat one, which then counts once. `comm` must outlive the delivery.
  Delivery(MPI_Comm comm, const std::function<HostVector<Address>()>& addresses);

  const std::vector<Parcel>& incoming() const { return traffic_.incoming; }

  /// What arrives, if each rank sends from its `items`.
  template <class T>
  HostVector<T> send(const T* items, std::size_t width = 1) const {
    HostVector<T> received;
    send_bytes(items, width * sizeof(T), [&](std::size_t count) {
      received.resize(count * width);
      return received.data();
    });
    return received;
  }

 private:
  void send_bytes(const void* items, std::size_t item_bytes,
                  const std::function<void*(std::size_t count)>& make_room) const;

  MPI_Comm comm_;
  Traffic traffic_;
  HostVector<Index> sent_items_;
};

}  // namespace weft::detail
