#include "mpi/communicator.hpp"

#include <string>
#include <weft/core/error.hpp>

namespace weft::detail {

void check_mpi(int status) {
  if (status == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING];
  int length = 0;
  MPI_Error_string(status, text, &length);
  throw Error("MPI: " + std::string(text, length));
}

bool is_mpi_running() {
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started != 0 && ended == 0;
}

void require_usable(MPI_Comm comm) {
  if (!is_mpi_running()) throw ArgumentError("weft::mpi works only between MPI_Init and MPI_Finalize");
  if (comm == MPI_COMM_NULL) throw ArgumentError("the communicator is MPI_COMM_NULL");
  int joins_groups = 0;
  check_mpi(MPI_Comm_test_inter(comm, &joins_groups));
  if (joins_groups != 0) throw ArgumentError("the communicator is an intercommunicator");
}

int rank_in(MPI_Comm comm) {
  int rank = 0;
  check_mpi(MPI_Comm_rank(comm, &rank));
  return rank;
}

int rank_count(MPI_Comm comm) {
  int size = 0;
  check_mpi(MPI_Comm_size(comm, &size));
  return size;
}

Communicator::Communicator(MPI_Comm callers) {
  require_usable(callers);
  check_mpi(MPI_Comm_dup(callers, &comm_));
}

Communicator::~Communicator() {
  if (is_mpi_running()) MPI_Comm_free(&comm_);
}

}  // namespace weft::detail
