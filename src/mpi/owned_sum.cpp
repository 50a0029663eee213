#include <weft/mpi/exchange.hpp>

#include "mpi/halo_data.hpp"

namespace weft::detail {

double sum_over_ranks(HaloSummary& halo, const std::function<double()>& own) {
  double total = 0;
  prepare_call(data_of(halo), {Call::owned_sum}, [&] { total = own(); });
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_DOUBLE, MPI_SUM, halo.comm));
  return total;
}

}  // namespace weft::detail
