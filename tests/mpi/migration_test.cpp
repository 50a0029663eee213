#include <numeric>

#include "ranks.hpp"

namespace {

const weft::Cpu cpu(1);

mpi::Migration repartition(const Spread& spread, std::span<const double> weights = {}) {
  return mpi::repartition(cpu, test_comm(), weft::view<1>(spread.ids), spread.own.points(),
                          weft::connectivity(cpu, spread.own), weights);
}

}  // namespace

TEST_CASE("repartitioning gives compact pieces of equal weight, each in a Hilbert order") {
  constexpr int side = 60;
  const Spread spread(weft::grid(side, side), any_deal());
  std::vector<double> weights(spread.whole.cells.size(), 1e100);
  std::fill_n(weights.begin(), weights.size() / 4, GENERATE(1e100, 5e100));
  const std::vector<double> own_weights = Spread::pick(spread.cells, weights);
  const mpi::Migration moved = repartition(spread, own_weights);

  std::vector<double> arrived(moved.cell_count());
  moved.move_cell_field(cpu, weft::view<1>(own_weights), weft::view<1>(arrived));
  const double share =
      std::reduce(arrived.begin(), arrived.end()) / std::reduce(weights.begin(), weights.end());
  CHECK(std::abs(share * rank_count() - 1) < 0.01);
  CHECK(mpi::Halo(cpu, test_comm(), moved.ids()).sent_items() < 3 * side);

  const auto mesh = moved.move_mesh(cpu, mesh_of<weft::Triangle>(cpu, spread));
  const auto again = weft::hilbert_order(cpu, mesh);
  CHECK(std::ranges::is_sorted(download(cpu, again.vertices.old_of_new())));
  CHECK(std::ranges::is_sorted(download(cpu, again.cells.old_of_new())));
  CHECK(std::ranges::equal(repartition(spread, own_weights).corners(), moved.corners()));
}

TEST_CASE("repartitioning takes fewer cells than ranks, and cells in one place") {
  const int count = GENERATE(0, 1, 2, 24);
  weft::MeshData data;
  if (count > 0) data.coordinates = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  for (int c = 0; c < count; ++c) data.cells.add(weft::CellType::triangle, {0, 1, 2});
  int cells = static_cast<int>(repartition(Spread(data, Deal::all_on_last)).cell_count());
  CHECK(cells <= count / rank_count() + 1);
  MPI_Allreduce(MPI_IN_PLACE, &cells, 1, MPI_INT, MPI_SUM, test_comm());
  CHECK(cells == count);
}

TEST_CASE("bad input to a migration on one rank throws on all") {
  Spread spread(weft::grid(8, 8), Deal::slabs);
  std::vector<double> weights(spread.cells.size(), 1);
  std::vector<int> destinations(spread.cells.size(), 0);
  const auto migrate = [&] {
    return mpi::Migration(cpu, test_comm(), weft::view<1>(spread.ids), spread.own.points(),
                          weft::connectivity(cpu, spread.own), destinations);
  };
  const int fault = GENERATE(0, 1, 2, 3, 4);
  if (is_last_rank()) {
    if (fault == 0) weights[1] = -1;
    if (fault == 1) spread.own.coordinates[0] = NAN;
    if (fault == 2) destinations[1] = rank_count();
    if (fault == 3) spread.ids.pop_back();
    if (fault == 4) spread.ids[1] = spread.ids[0];
  }
  CHECK_THROWS_AS(fault < 2 ? repartition(spread, weights) : migrate(), weft::ArgumentError);
}

TEST_CASE("cells may name their vertices by global id") {
  const std::vector<std::int64_t> ids{1LL << 40, 7, 9}, cells{9, 1LL << 40, 7, 7, 9, 9}, stray{7, 8, 9};
  CHECK(mpi::local_corners(test_comm(), weft::view<1>(ids), weft::view<3>(cells)) ==
        weft::HostVector<weft::Index>{2, 0, 1, 1, 2, 2});
  CHECK_THROWS_WITH(
      mpi::local_corners(test_comm(), weft::view<1>(ids), weft::view<3>(is_last_rank() ? stray : cells)),
      mentions("global id 8"));
}

TEST_CASE("an error on one rank reaches all with its type") {
  const auto fail_with = [](const auto& error) {
    mpi::all_or_none(test_comm(), [&] {
      if (is_last_rank()) throw std::decay_t<decltype(error)>(error);
    });
  };
  CHECK_THROWS_AS(fail_with(weft::FileError("")), weft::FileError);
  CHECK_THROWS_AS(fail_with(weft::CudaError("")), weft::CudaError);
  CHECK_THROWS_AS(fail_with(std::bad_alloc()), std::bad_alloc);
  CHECK_THROWS_AS(fail_with(7), weft::Error);
  CHECK_THROWS_WITH(fail_with(std::logic_error("why")), last_rank_says("why"));
}
