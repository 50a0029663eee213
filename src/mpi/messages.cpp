#include "mpi/messages.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

constexpr int note_tag = 0, first_data_tag = 1;

/// Calls `post(offset, bytes, rank, tag)` for each parcel. MPI counts in ints, so a huge one is cut up.
template <class Post>
void for_each_message(std::span<const Parcel> parcels, std::size_t item_bytes, const Post& post) {
  constexpr std::size_t longest = std::size_t{1} << 30;
  std::size_t offset = 0;
  for (const Parcel& parcel : parcels) {
    const std::size_t end = offset + parcel.count * item_bytes;
    for (int tag = first_data_tag; offset < end; ++tag) {
      const std::size_t bytes = std::min(end - offset, longest);
      post(offset, static_cast<int>(bytes), parcel.rank, tag);
      offset += bytes;
    }
  }
}

}  // namespace

std::size_t item_count(std::span<const Parcel> parcels) {
  std::size_t count = 0;
  for (const Parcel& parcel : parcels) count += parcel.count;
  return count;
}

Messages::Messages(MPI_Comm comm, const Traffic& traffic, std::size_t item_bytes, const void* sent,
                   void* received) {
  for_each_message(traffic.incoming, item_bytes, [&](std::size_t offset, int bytes, int rank, int tag) {
    check_mpi(MPI_Recv_init(static_cast<char*>(received) + offset, bytes, MPI_BYTE, rank, tag, comm,
                            &requests_.emplace_back()));
  });
  for_each_message(traffic.outgoing, item_bytes, [&](std::size_t offset, int bytes, int rank, int tag) {
    check_mpi(MPI_Send_init(static_cast<const char*>(sent) + offset, bytes, MPI_BYTE, rank, tag, comm,
                            &requests_.emplace_back()));
  });
}

Messages::~Messages() {
  if (!is_mpi_running()) return;
  for (MPI_Request& request : requests_) MPI_Request_free(&request);
}

void Messages::exchange() {
  if (requests_.empty()) return;
  check_mpi(MPI_Startall(requests_.size(), requests_.data()));
  check_mpi(MPI_Waitall(requests_.size(), requests_.data(), MPI_STATUSES_IGNORE));
}

/// The non-blocking consensus of Hoefler, Siebert and Lumsdaine, which needs no array with an entry for each
/// rank. A rank joins a barrier once its own notes have been taken, and listens until that barrier ends.
std::vector<Parcel> find_incoming(MPI_Comm comm, std::span<const Parcel> outgoing) {
  constexpr int note_bytes = sizeof(Parcel::count);
  std::vector<MPI_Request> notes(outgoing.size());
  for (std::size_t i = 0; i < notes.size(); ++i)
    check_mpi(
        MPI_Issend(&outgoing[i].count, note_bytes, MPI_BYTE, outgoing[i].rank, note_tag, comm, &notes[i]));

  std::vector<Parcel> incoming;
  MPI_Request barrier = MPI_REQUEST_NULL;
  for (int are_taken = 0, is_over = 0; is_over == 0;) {
    int has_note = 0;
    MPI_Status note;
    check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, note_tag, comm, &has_note, &note));
    if (has_note != 0) {
      Parcel& parcel = incoming.emplace_back(Parcel{note.MPI_SOURCE, 0});
      check_mpi(
          MPI_Recv(&parcel.count, note_bytes, MPI_BYTE, parcel.rank, note_tag, comm, MPI_STATUS_IGNORE));
    } else if (are_taken != 0) {
      check_mpi(MPI_Test(&barrier, &is_over, MPI_STATUS_IGNORE));
    } else {
      check_mpi(MPI_Testall(notes.size(), notes.data(), &are_taken, MPI_STATUSES_IGNORE));
      if (are_taken != 0) check_mpi(MPI_Ibarrier(comm, &barrier));
    }
  }
  std::ranges::sort(incoming, {}, &Parcel::rank);
  return incoming;
}

}  // namespace weft::detail
