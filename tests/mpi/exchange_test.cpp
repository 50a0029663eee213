#include <set>

#include "ranks.hpp"
#include "support/user_layouts.hpp"

namespace {

/// Of such different sizes that a sum of reals in another order has other bits.
template <class T>
T item_on(int rank, weft::Index vertex, int component) {
  const std::uint64_t bits = id_of(vertex * 101 + component * 7 + 1) * (2 * rank + 1);
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(static_cast<std::int64_t>(bits) >> (67 - 8 * sizeof(T)));
  return static_cast<T>(std::ldexp(static_cast<double>(bits >> 11), static_cast<int>(bits % 23) - 60));
}

template <class T, int N, class L>
void check_exchanges(const Exec& exec, const Spread& spread, const mpi::Halo<Exec::Space>& halo) {
  std::vector<T> own, owners, sums;
  for (const weft::Index v : spread.vertices)
    for (int c = 0; c < N; ++c) {
      own.push_back(item_on<T>(own_rank(), v, c));
      owners.push_back(item_on<T>(spread.ranks_of_vertex[v].front(), v, c));
      sums.push_back(0);
      for (const int rank : spread.ranks_of_vertex[v]) sums.back() += item_on<T>(rank, v, c);
    }
  auto updated = upload<N, L>(exec, own), summed = upload<N, L>(exec, own);
  mpi::halo_update(exec, halo, updated);
  mpi::halo_sum(exec, halo, summed);
  CHECK(same_bits(download(exec, updated), owners));
  CHECK(same_bits(download(exec, summed), sums));
}

}  // namespace

TEST_CASE("a halo finds owners and neighbours") {
  const Exec exec = executor();
  const Spread spread(weft::torus(40, 20), any_deal());
  const auto halo = halo_of(exec, spread);
  std::vector<int> owners;
  std::set<int> neighbours;
  for (const weft::Index v : spread.vertices) {
    owners.push_back(spread.ranks_of_vertex[v].front());
    neighbours.insert(spread.ranks_of_vertex[v].begin(), spread.ranks_of_vertex[v].end());
  }
  neighbours.erase(own_rank());
  CHECK(download(exec, halo.owners()) == owners);
  CHECK(std::ranges::equal(halo.neighbours(), neighbours));
}

TEST_CASE("updates and sums serve any view") {
  const Exec exec = executor();
  const Spread spread(weft::torus(40, 20), any_deal());
  const auto halo =
      halo_of(exec, spread, {GENERATE(mpi::DeviceBuffers::automatic, mpi::DeviceBuffers::pinned)});
  check_exchanges<double, 1, weft::AoS>(exec, spread, halo);
  check_exchanges<float, 2, weft::SoA>(exec, spread, halo);
  check_exchanges<double, 19, weft::AoSoA<8>>(exec, spread, halo);
  check_exchanges<std::int8_t, 3, weft::PaddedAoS<4>>(exec, spread, halo);
  check_exchanges<std::int64_t, 1, weft::AoS>(exec, spread, halo);
  if constexpr (std::is_same_v<Exec, weft::Cpu>) check_exchanges<float, 3, Rotating>(exec, spread, halo);
}

TEST_CASE("an exchange is one message for each neighbour") {
  const Exec exec = executor();
  const Spread spread(weft::torus(40, 20), Deal::slabs);
  const bool shares_errors = GENERATE(true, false);
  const auto halo = halo_of(exec, spread, {.shares_errors = shares_errors});
  auto items = upload<20, weft::SoA>(exec, noise(20 * halo.vertex_count(), 1));
  const MpiCalls before = mpi_calls();
  mpi::halo_sum(exec, halo, items);
  CHECK(mpi_calls().started_requests - before.started_requests == 2 * std::ssize(halo.neighbours()));
  CHECK(mpi_calls().reductions - before.reductions == (shares_errors ? 1 : 0));
}

TEST_CASE("bad ids on one rank throw on all") {
  const Exec exec = executor();
  const auto halo_with = [&](int last) {
    const std::vector<int> ids{7, is_last_rank() ? last : 8};
    return mpi::Halo(exec, test_comm(), weft::view<1>(ids));
  };
  CHECK_THROWS_WITH(halo_with(7), last_rank_says("the vertices 0 and 1 have the same global id, 7"));
  CHECK_THROWS_WITH(halo_with(-1), last_rank_says("the global id -1 is negative"));
  CHECK_THROWS_AS(mpi::Halo(exec, MPI_COMM_NULL, weft::View<int, 1>()), weft::ArgumentError);
}

TEST_CASE("a bad view on one rank throws on all, and leaves the halo usable") {
  const Exec exec = executor();
  const Spread spread(weft::torus(40, 20), Deal::slabs);
  const auto halo = halo_of(exec, spread);
  const std::vector<double> values = noise(halo.vertex_count() + (is_last_rank() ? 1 : 0), 1);
  auto items = upload<1>(exec, values);
  CHECK_THROWS_WITH(mpi::halo_sum(exec, halo, items), mentions(last_rank_says("items for the vertices")));
  CHECK(download(exec, items) == values);
  if (rank_count() > 1) {
    auto narrow = poisoned<double, 1>(exec, halo.vertex_count());
    auto wide = poisoned<float, 2>(exec, halo.vertex_count());
    const auto sum_narrow = [&] { mpi::halo_sum(exec, halo, narrow); };
    CHECK_THROWS_WITH(is_last_rank() ? mpi::halo_sum(exec, halo, wide) : sum_narrow(), mentions("differ"));
    CHECK_THROWS_WITH(is_last_rank() ? mpi::halo_update(exec, halo, narrow) : sum_narrow(),
                      mentions("differ"));
    CHECK_THROWS_WITH(halo_of(exec, spread, {.shares_errors = is_last_rank()}), mentions("differ"));
  }
  check_exchanges<double, 1, weft::AoS>(exec, spread, halo);
}
