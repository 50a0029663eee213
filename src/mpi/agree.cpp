#include <algorithm>
#include <array>
#include <new>
#include <optional>
#include <string>
#include <weft/core/error.hpp>

#include "mpi/communicator.hpp"

namespace weft {
namespace detail {
namespace {

/// An exception in a form that can be sent.
struct Failure {
  enum Type { argument, file, cuda, memory, other };

  Type type;
  std::array<char, 4096> message{};
};

template <class Exception>
bool is(const std::exception& error) {
  return dynamic_cast<const Exception*>(&error) != nullptr;
}

Failure failure_of(const std::exception& error) {
  Failure failure{is<ArgumentError>(error)    ? Failure::argument
                  : is<FileError>(error)      ? Failure::file
                  : is<CudaError>(error)      ? Failure::cuda
                  : is<std::bad_alloc>(error) ? Failure::memory
                                              : Failure::other};
  std::string_view(error.what()).copy(failure.message.data(), failure.message.size() - 1);
  return failure;
}

[[noreturn]] void throw_everywhere(MPI_Comm comm, int failed_rank, Failure failure) {
  check_mpi(MPI_Bcast(&failure, sizeof failure, MPI_BYTE, failed_rank, comm));
  if (failure.type == Failure::memory) throw std::bad_alloc();
  const std::string message = "rank " + std::to_string(failed_rank) + ": " + failure.message.data();
  if (failure.type == Failure::argument) throw ArgumentError(message);
  if (failure.type == Failure::file) throw FileError(message);
  if (failure.type == Failure::cuda) throw CudaError(message);
  throw Error(message);
}

}  // namespace

void agree(MPI_Comm comm, const Call& call, const std::function<void()>& step) {
  require_usable(comm);
  std::optional<Failure> failure;
  try {
    step();
  } catch (const std::exception& error) {
    failure = failure_of(error);
  } catch (...) {
    failure = failure_of(Error("an exception that is no std::exception"));
  }
  const int ranks = rank_count(comm);
  const auto code = static_cast<std::int64_t>(call.item_bytes << 16 | call.variant << 8 | call.kind);
  std::array<std::int64_t, 3> least{failure ? rank_in(comm) : ranks, code, -code};
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, least.data(), least.size(), MPI_INT64_T, MPI_MIN, comm));
  if (least[0] < ranks) throw_everywhere(comm, static_cast<int>(least[0]), failure.value_or(Failure{}));
  if (least[1] != -least[2])
    throw ArgumentError(
        "the ranks differ in the function that they call, or in its types, widths or options");
}

}  // namespace detail

void mpi::all_or_none(MPI_Comm comm, const std::function<void()>& step) { detail::agree(comm, {}, step); }

}  // namespace weft
