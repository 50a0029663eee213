#pragma once

#include <span>
#include <vector>

#include "mpi/communicator.hpp"

namespace weft::detail {

/// Consecutive items of a buffer that go to one rank, or come from it.
struct Parcel {
  int rank;
  std::size_t count;
};

/// Counts one more item for `rank`. Items come in the order of their ranks.
inline void add_item(std::vector<Parcel>& parcels, int rank) {
  if (parcels.empty() || parcels.back().rank != rank) parcels.push_back({rank, 0});
  ++parcels.back().count;
}

std::size_t item_count(std::span<const Parcel> parcels);

struct Traffic {
  std::vector<Parcel> outgoing, incoming;
};

/// Persistent requests for the parcels of two buffers, which must outlive them.
class Messages {
 public:
  Messages(MPI_Comm comm, const Traffic& traffic, std::size_t item_bytes, const void* sent, void* received);
  Messages(const Messages&) = delete;
  Messages& operator=(const Messages&) = delete;
  ~Messages();

  /// Sends and receives all, and waits.
  void exchange();

 private:
  std::vector<MPI_Request> requests_;
};

/// Collective: the parcels that other ranks have for this one, by ascending rank. Two calls on one
/// communicator need a reduction between them, or the notes of the second could be taken for the first's.
std::vector<Parcel> find_incoming(MPI_Comm comm, std::span<const Parcel> outgoing);

}  // namespace weft::detail
