#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/mpi/all_or_none.hpp>

namespace weft::detail {

/// Throws Error unless `status` is success. By default MPI ends the program before it returns any other.
void check_mpi(int status);

/// Destructors ask this, since objects in `main` often outlive MPI_Finalize.
bool is_mpi_running();

/// Throws ArgumentError unless MPI is running and `comm` is one group of ranks.
void require_usable(MPI_Comm comm);

int rank_in(MPI_Comm comm);
int rank_count(MPI_Comm comm);

/// A duplicate of the caller's communicator, so that Weft's messages never meet theirs.
class Communicator {
 public:
  explicit Communicator(MPI_Comm callers);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator();

  operator MPI_Comm() const { return comm_; }

 private:
  MPI_Comm comm_ = MPI_COMM_NULL;
};

/// What all ranks must be doing at once.
struct Call {
  enum Kind { step, options, update, sum, average, normals, owned_sum, move_field };

  Kind kind = step;
  std::size_t item_bytes = 0;
  std::size_t variant = 0;  ///< Below 256.
};

/// `mpi::all_or_none`, which also throws ArgumentError on all ranks if their calls differ.
void agree(MPI_Comm comm, const Call& call, const std::function<void()>& step);

}  // namespace weft::detail
