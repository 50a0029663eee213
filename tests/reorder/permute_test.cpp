#include <algorithm>
#include <numeric>
#include <random>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/renumber.hpp>
#include <weft/topology/centres.hpp>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"
#include "support/surfaces.hpp"

using weft::Index;

namespace {

auto permutation(const std::vector<int>& old_of_new) {
  return weft::permutation_from_old_of_new(executor(), upload<1>(executor(), old_of_new));
}

std::vector<int> shuffle(std::size_t count, unsigned seed) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::shuffle(numbers.begin(), numbers.end(), std::mt19937(seed));
  return numbers;
}

template <int N, class L, class T>
void check_permute() {
  const Exec exec = executor();
  const std::vector<int> order = shuffle(20011, N);
  const std::vector<T> values = counting<T>(N * order.size());
  std::vector<T> expected;
  for (const int old : order)
    expected.insert(expected.end(), values.begin() + N * old, values.begin() + N * (old + 1));
  auto items = upload<N, L>(exec, values);
  weft::permute(exec, permutation(order), items);
  CHECK(same_bits(download(exec, items), expected));
  auto back = weft::make_array<T, N>(exec, order.size());
  weft::permute(exec, permutation(order).inverse(), items, back);
  CHECK(same_bits(download(exec, back), values));
}

}  // namespace

TEST_CASE("a permutation names both directions, and composes in order") {
  const Exec exec = executor();
  const auto rotate = permutation({2, 0, 1});
  CHECK(download(exec, rotate.new_of_old()) == std::vector<Index>{1, 2, 0});
  CHECK(download(exec, weft::permutation_from_new_of_old(exec, rotate.new_of_old()).old_of_new()) ==
        std::vector<Index>{2, 0, 1});
  auto letters = upload<1>(exec, std::vector<char>{'a', 'b', 'c'});
  weft::permute(exec, weft::compose(exec, rotate, permutation({1, 0, 2})), letters);  // cab, and then acb
  CHECK(download(exec, letters) == std::vector<char>{'a', 'c', 'b'});
  CHECK(permutation({}).size() == 0);
}

TEST_CASE("what is not a permutation, or does not fit one, is refused") {
  const Exec exec = executor();
  CHECK_THROWS_WITH(permutation({0, 2, 2}), mentions("2 appears twice"));
  CHECK_THROWS_WITH(permutation({0, -1}), mentions("entry 1 is -1"));
  CHECK_THROWS_AS(weft::compose(exec, permutation({0}), permutation({0, 1})), weft::ArgumentError);
  auto ids = upload<2, weft::SoA>(exec, std::vector<short>{0, 1, 1, 2});
  CHECK_THROWS_AS(weft::permute(exec, permutation({0, 1, 2}), ids), weft::ArgumentError);
  CHECK_THROWS_WITH(weft::permute(exec, permutation({1, 0}), ids, ids), mentions("overlap"));
  CHECK_THROWS_WITH(weft::relabel(exec, permutation({1, 0}), ids), mentions("entry 1 has the number 2"));
  CHECK_THROWS_WITH(weft::relabel(exec, permutation(shuffle(40000, 1)), ids), mentions("limit of 32768"));
  CHECK(download(exec, ids) == std::vector<short>{0, 1, 1, 2});
}

TEST_CASE("items of any width and layout move to their new places") {
  check_permute<1, weft::AoS, float>();
  check_permute<3, weft::PaddedAoS<>, double>();
  check_permute<7, weft::AoSoA<8>, int>();
  check_permute<18, weft::AoS, double>();
}

TEMPLATE_TEST_CASE("renumbered cells keep their corners in order", "", std::uint16_t, int, std::int64_t) {
  const Exec exec = executor();
  const weft::Ordering<Exec::Space> ordering{permutation({5, 4, 3, 2, 1, 0}), permutation({1, 0})};
  auto wedges = upload<6, weft::SoA>(exec, std::vector<TestType>{0, 1, 2, 3, 4, 5, 1, 1, 0, 2, 5, 3});
  weft::renumber_cells(exec, ordering, wedges);
  CHECK(download(exec, wedges) == std::vector<TestType>{4, 4, 5, 3, 0, 2, 5, 4, 3, 2, 1, 0});
  auto corners = upload<1>(exec, std::vector<TestType>{0, 1, 2, 3, 4});
  auto offsets = upload<1>(exec, std::vector<TestType>{0, 2, 5});
  weft::renumber_cells(exec, ordering, corners, offsets);
  CHECK(download(exec, corners) == std::vector<TestType>{3, 2, 1, 5, 4});
  CHECK(download(exec, offsets) == std::vector<TestType>{0, 3, 5});
}

TEST_CASE("a cell's centre is the mean of its corners") {
  const Exec exec = executor();
  const auto corners = upload<1>(exec, std::vector<int>{0, 1, 0, 1, 2, 2});
  const auto offsets = upload<1>(exec, std::vector<long>{0, 2, 2, 6});
  const auto cells = weft::connectivity(exec, corners, offsets, 3);
  auto centres = poisoned<float, 2>(exec, 3);
  weft::cell_centres(exec, upload<2>(exec, std::vector<float>{0, 2, 4, 6, 8, 0}), cells, centres);
  CHECK(download(exec, centres) == std::vector<float>{2, 4, 0, 0, 5, 2});
}

TEMPLATE_TEST_CASE("a renumbered mesh has the same faces, and the inverse restores it", "", weft::Triangle,
                   weft::Quad, weft::Polygon) {
  const Exec exec = executor();
  weft::MeshData data =
      weft::torus(40, 30, TestType::corners == 4 ? weft::CellType::quad : weft::CellType::triangle);
  if (TestType::corners == 0) data.cells.add(weft::CellType::polygon, {5, 70, 900, 3, 1100});
  auto mesh =
      weft::make_mesh<TestType, double, std::conditional_t<TestType::corners == 4, weft::SoA, weft::AoS>>(
          exec, data);
  const auto centres = [&] {
    auto found = poisoned<double, 3>(exec, mesh.faces().size());
    weft::cell_centres(exec, mesh.points(), weft::connectivity(exec, mesh.faces()), found);
    return found;
  };
  auto expected = centres();
  const auto ordering = weft::hilbert_order(exec, mesh);
  weft::permute(exec, ordering.cells, expected);
  renumber(exec, mesh, ordering);
  CHECK(same_bits(download(exec, centres()), download(exec, expected)));
  CHECK_FALSE(std::ranges::equal(download(exec, mesh.corners()), data.cells.corners));
  weft::renumber(exec, mesh, ordering.inverse());
  CHECK(std::ranges::equal(download(exec, mesh.corners()), data.cells.corners));
  CHECK(std::ranges::equal(download(exec, mesh.points()), data.coordinates));
}

TEST_CASE("curve orders are those of one CPU thread") {
  const Exec exec = executor();
  const weft::Cpu one(1);
  TestSurface surface = GENERATE(shuffled(sheet(300, 200), 1), soup(900, 700, 3, 2));
  const std::size_t crowd =
      GENERATE(0, 40, 200);  // points that only the later bits of a key tell apart, or none
  for (std::size_t i = 0; i < 3 * crowd; ++i) surface.coordinates[i] = 0.5 + 1e-5 * (i * 7 % 11);
  const auto points = upload<3, weft::SoA>(exec, surface.coordinates);
  const auto ids = upload<3>(exec, surface.corners);
  const auto cells = weft::connectivity(exec, ids, points.size());
  const auto host_points = weft::view<3>(surface.coordinates);
  const auto host_cells = weft::connectivity(one, weft::view<3>(surface.corners), points.size());
  const auto same = [&](const auto& a, const auto& b) {
    return download(exec, a.new_of_old()) == download(one, b.new_of_old());
  };
  CHECK(same(weft::hilbert_order(exec, points), weft::hilbert_order(one, host_points)));
  CHECK(same(weft::morton_order(exec, points, cells).cells,
             weft::morton_order(one, host_points, host_cells).cells));
  CHECK(same(weft::hilbert_order(exec, weft::components<0, 2>(points)),
             weft::hilbert_order(one, weft::components<0, 2>(host_points))));
}
