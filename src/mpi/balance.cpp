// The one source that includes Zoltan.

#include <zoltan.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <weft/mpi/migration.hpp>
#include <weft/topology/centres.hpp>

#include "mpi/communicator.hpp"
#include "reorder/metis.hpp"

namespace weft::detail {
namespace {

/// The cells of one rank, as Zoltan's queries see them.
struct Dots {
  int rank = 0;
  HostVector<double> centres;
  std::span<const double> weights;
  /// On any rank, or below 0 if none has a cell. Zoltan's weights are floats, so they are relative to this.
  double heaviest = -1;

  static const Dots& at(void* data, int* status) {
    *status = ZOLTAN_OK;
    return *static_cast<const Dots*>(data);
  }
  std::size_t size() const { return centres.size() / 3; }
  double weight(std::size_t cell) const { return weights.empty() ? 1 : weights[cell]; }
};

void list_dots(void* data, int /*global_words*/, int /*local_words*/, ZOLTAN_ID_PTR global_ids,
               ZOLTAN_ID_PTR local_ids, int /*weight_count*/, float* weights, int* status) {
  const Dots& dots = Dots::at(data, status);
  for (std::size_t c = 0; c < dots.size(); ++c) {
    global_ids[2 * c] = dots.rank;
    global_ids[2 * c + 1] = local_ids[c] = c;
    weights[c] = dots.heaviest > 0 ? static_cast<float>(dots.weight(c) / dots.heaviest) : 1;
  }
}

void place_dots(void* data, int /*global_words*/, int /*local_words*/, int count,
                ZOLTAN_ID_PTR /*global_ids*/, ZOLTAN_ID_PTR local_ids, int /*dimension*/, double* centres,
                int* status) {
  const Dots& dots = Dots::at(data, status);
  for (int i = 0; i < count; ++i) std::copy_n(&dots.centres[3 * local_ids[i]], 3, centres + 3 * i);
}

struct DestroyZoltan {
  void operator()(Zoltan_Struct* zoltan) const { Zoltan_Destroy(&zoltan); }
};

std::unique_ptr<Zoltan_Struct, DestroyZoltan> zoltan_for(MPI_Comm comm, Dots& dots) {
  float version = 0;
  Zoltan_Initialize(0, nullptr, &version);
  std::unique_ptr<Zoltan_Struct, DestroyZoltan> zoltan(Zoltan_Create(comm));
  mpi::all_or_none(comm, [&] {
    if (!zoltan) throw std::bad_alloc();
  });
  // The tolerance only decides when Zoltan prints a warning, which it would for any rank left empty.
  for (const auto& [name, value] : {std::pair{"DEBUG_LEVEL", "0"},
                                    {"LB_METHOD", "RCB"},
                                    {"NUM_GID_ENTRIES", "2"},
                                    {"OBJ_WEIGHT_DIM", "1"},
                                    {"RETURN_LISTS", "EXPORT"},
                                    {"IMBALANCE_TOL", "1e30"}})
    Zoltan_Set_Param(zoltan.get(), name, value);
  Zoltan_Set_Num_Obj_Fn(
      zoltan.get(), [](void* data, int* status) { return static_cast<int>(Dots::at(data, status).size()); },
      &dots);
  Zoltan_Set_Num_Geom_Fn(
      zoltan.get(), [](void* data, int* status) { return Dots::at(data, status), 3; }, &dots);
  Zoltan_Set_Obj_List_Fn(zoltan.get(), list_dots, &dots);
  Zoltan_Set_Geom_Multi_Fn(zoltan.get(), place_dots, &dots);
  return zoltan;
}

/// The cells that come to a rank, or leave it.
struct Moves {
  int count = 0;
  ZOLTAN_ID_PTR global_ids = nullptr;
  ZOLTAN_ID_PTR cells = nullptr;
  int* ranks = nullptr;
  int* parts = nullptr;

  ~Moves() { Zoltan_LB_Free_Part(&global_ids, &cells, &ranks, &parts); }
};

}  // namespace

std::vector<int> balance_cells(const Cpu& cpu, MPI_Comm comm, const HostPoints& points,
                               const Connectivity<Host>& cells, std::span<const double> weights) {
  Dots dots;
  std::vector<int> destinations;
  mpi::all_or_none(comm, [&] {
    require_at_most("cells on one rank, for Zoltan,", cells.size(), std::numeric_limits<int>::max() / 3);
    require_weights(weights, cells.size());
    dots = {rank_in(comm), HostVector<double>(3 * cells.size()), weights};
    const HostVector<double> coordinates = points();
    weft::cell_centres(cpu, view<3>(coordinates), cells, view<3>(dots.centres));
    if (!std::ranges::all_of(dots.centres, [](double x) { return std::isfinite(x); }))
      throw ArgumentError("balance_cells: the centre of a cell is not finite");
    for (std::size_t c = 0; c < cells.size(); ++c) dots.heaviest = std::max(dots.heaviest, dots.weight(c));
    destinations.assign(cells.size(), dots.rank);
  });
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &dots.heaviest, 1, MPI_DOUBLE, MPI_MAX, comm));
  if (dots.heaviest < 0) return destinations;

  const auto zoltan = zoltan_for(comm, dots);
  Moves in, out;
  int changes = 0, global_words = 0, local_words = 0;
  const int status = Zoltan_LB_Partition(zoltan.get(), &changes, &global_words, &local_words, &in.count,
                                         &in.global_ids, &in.cells, &in.ranks, &in.parts, &out.count,
                                         &out.global_ids, &out.cells, &out.ranks, &out.parts);
  mpi::all_or_none(comm, [&] {
    if (status != ZOLTAN_OK && status != ZOLTAN_WARN) throw Error("balance_cells: Zoltan failed");
  });
  for (int i = 0; i < out.count; ++i) destinations[out.cells[i]] = out.ranks[i];
  return destinations;
}

}  // namespace weft::detail
