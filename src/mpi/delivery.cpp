#include "mpi/delivery.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <weft/core/error.hpp>

namespace weft::detail {

Delivery::Delivery(MPI_Comm comm, const std::function<HostVector<Address>()>& addresses) : comm_(comm) {
  mpi::all_or_none(comm, [&] {
    HostVector<Address> sorted = addresses();
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    sent_items_.reserve(sorted.size());
    for (const Address& address : sorted) {
      add_item(traffic_.outgoing, address.rank);
      sent_items_.push_back(address.item);
    }
  });
  traffic_.incoming = find_incoming(comm, traffic_.outgoing);
}

void Delivery::send_bytes(const void* items, std::size_t item_bytes,
                          const std::function<void*(std::size_t count)>& make_room) const {
  HostVector<char> packed;
  std::unique_ptr<Messages> messages;
  mpi::all_or_none(comm_, [&] {
    const std::size_t count = item_count(traffic_.incoming);
    require_at_most("items for one rank", count, max_count);
    packed.resize(sent_items_.size() * item_bytes);
    for (std::size_t i = 0; i < sent_items_.size(); ++i)
      std::memcpy(&packed[i * item_bytes], static_cast<const char*>(items) + sent_items_[i] * item_bytes,
                  item_bytes);
    messages = std::make_unique<Messages>(comm_, traffic_, item_bytes, packed.data(), make_room(count));
  });
  messages->exchange();
}

}  // namespace weft::detail
