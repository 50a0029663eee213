#pragma once

#include <map>
#include <weft/mpi/halo.hpp>

#include "exec/backend.hpp"
#include "mpi/message_memory.hpp"
#include "mpi/sharing.hpp"

namespace weft::detail {

/// A copy in the executor's memory. Waits for it.
template <class Exec, class T>
Buffer<T> lasting_copy(const Exec& exec, const HostVector<T>& values) {
  Buffer<T> buffer(exec, values.size(), Lifetime::lasting);
  exec.copy_bytes(buffer.data(), values.data(), values.size() * sizeof(T));
  exec.synchronize();
  return buffer;
}

/// The slots for items of one size, and the messages that are bound to them.
struct Channel {
  Memory slots;
  std::unique_ptr<Messages> messages;
};

/// A `Routing` in the executor's memory.
struct SlotLists {
  Traffic traffic;
  Buffer<Index> sent, targets, starts, terms;
  std::map<std::size_t, Channel> channel_for_bytes;
};

struct HaloData : HaloSummary {
  explicit HaloData(MPI_Comm callers) : own_comm(callers) { comm = own_comm; }

  Communicator own_comm;
  bool shares_errors = true;
  Buffer<int> owner_memory;
  std::vector<int> neighbour_memory;
  SlotLists update, sum;
};

inline HaloData& data_of(HaloSummary& halo) { return static_cast<HaloData&>(halo); }

/// Runs the part of a call that can fail on one rank alone.
inline void prepare_call(const HaloData& halo, const Call& call, const std::function<void()>& step) {
  if (halo.shares_errors) return agree(halo.comm, call, step);
  require_usable(halo.comm);
  step();
}

/// `pack(slots)` checks the arguments and fills the slots that are sent, and `unpack(slots)` reads all.
template <class Slot, class Exec, class Pack, class Unpack>
void exchange_slots(const Exec& exec, HaloData& halo, SlotLists& lists, const Call& call, const Pack& pack,
                    const Unpack& unpack) {
  Channel* channel = nullptr;
  prepare_call(halo, call, [&] {
    channel = &lists.channel_for_bytes[call.item_bytes];
    const std::size_t sent = lists.sent.size() * call.item_bytes;
    if (!channel->messages) {
      const std::size_t bytes = sent + item_count(lists.traffic.incoming) * call.item_bytes;
      if (bytes > 0) channel->slots = message_memory(exec, bytes, halo.sends_device_memory);
      char* slots = static_cast<char*>(channel->slots.get());
      channel->messages =
          std::make_unique<Messages>(halo.comm, lists.traffic, call.item_bytes, slots, slots + sent);
    }
    pack(static_cast<Slot*>(channel->slots.get()));
    exec.synchronize();
  });
  channel->messages->exchange();
  unpack(static_cast<const Slot*>(channel->slots.get()));
  exec.synchronize();  // the next call may fill the slots from another stream
}

/// Calls `body(vertex, terms, count)` for each vertex that gets a new item.
template <class Body>
void for_each_target(const Backend& exec, const SlotLists& lists, const Body& body) {
  const Index *targets = lists.targets.data(), *starts = lists.starts.data(), *terms = lists.terms.data();
  for_each(exec, lists.targets.size(), [=] WEFT_BACKEND(std::size_t t) {
    body(targets[t], terms + starts[t], starts[t + 1] - starts[t]);
  });
}

}  // namespace weft::detail
