#include <algorithm>
#include <numeric>
#include <random>
#include <stdexcept>
#include <weft/ops/transform.hpp>

#include "exec/own_ranges.hpp"
#include "exec/primitives.hpp"
#include "exec/simd.hpp"
#include "exec/sum_checks.hpp"
#include "support/catch.hpp"
#include "support/loaded.hpp"

TEST_CASE("for_each visits each number once") {
  std::vector<int> visits(100001);
  weft::for_each(weft::Cpu(4), visits.size(), [&](std::size_t i) { ++visits[i]; });
  CHECK(std::count(visits.begin(), visits.end(), 1) == 100001);
}

TEST_CASE("a thread's own ranges, and those that it takes over, are each visited once") {
  const std::size_t count = GENERATE(0, 1, 7, 8, 15, 1000);
  std::vector<int> visits(count);
  weft::detail::for_own_ranges(weft::Cpu(GENERATE(1, 3, 8)), count, 7, [&](std::size_t i, std::size_t end) {
    for (; i < end; ++i) ++visits.at(i);
  });
  CHECK(visits == std::vector<int>(count, 1));
}

TEST_CASE("the exception of the lowest range is the one thrown") {
  const auto fail_from_3 = [](std::size_t begin, std::size_t /*end*/) {
    if (begin >= 3) throw std::runtime_error(std::to_string(begin));
  };
  CHECK_THROWS_WITH(weft::Cpu(4).for_ranges(100, 1, fail_from_3), "3");
  CHECK_THROWS_AS(weft::Cpu(-1), weft::ArgumentError);
}

TEST_CASE("sorting is stable, also where the keys crowd together") {
  const weft::Cpu cpu(3);
  const std::size_t count = GENERATE(0, 100, 150000);
  const int bits = GENERATE(0, 5, 23, 63);
  std::mt19937_64 random(1);
  std::vector<std::uint64_t> unsorted(count);
  const bool crowded = GENERATE(false, true);
  for (std::uint64_t& key : unsorted)
    key = (random() >> (crowded ? random() % 64 : 0)) % (std::uint64_t{1} << bits);
  std::vector<weft::Index> expected(count);
  std::iota(expected.begin(), expected.end(), 0);
  weft::detail::Buffer<std::uint64_t> keys(cpu, count);
  weft::detail::Buffer<weft::Index> values(cpu, count);
  std::copy(unsorted.begin(), unsorted.end(), keys.data());
  std::copy(expected.begin(), expected.end(), values.data());

  weft::detail::sort_pairs(cpu, keys, values, bits);
  std::stable_sort(expected.begin(), expected.end(),
                   [&](auto a, auto b) { return unsorted[a] < unsorted[b]; });
  CHECK(std::equal(expected.begin(), expected.end(), values.data()));
}

TEMPLATE_TEST_CASE("the width of the vectors does not change the bits", "", float, double) {
  const auto mesh = load<TestType>(
      weft::Cpu(), GENERATE(sheet(18, 60), sheet(9, 30, true), soup(900, 700, 3, 1), soup(30, 700, 5, 1)));
  for (const weft::Weight weight : all_weights) {
    const std::vector<TestType> widest = mesh.everything(weight);
    const bool had_avx2 = std::exchange(weft::detail::use_avx2, false);
    const std::vector<TestType> narrow = mesh.everything(weight);
    weft::detail::use_avx2 = had_avx2;
    CHECK(same_bits(narrow, widest));
  }
}

TEMPLATE_TEST_CASE("narrow vectors split, transform, bound and join points", "", float, double) {
  using T = TestType;
  const weft::Cpu cpu;
  std::vector<T> values = counting<T>(3 * 37);
  std::vector<T> expected;
  for (std::size_t i = 0; i < values.size(); i += 3)
    expected.insert(expected.end(), {values[i + 1], values[i + 2], -values[i]});
  auto split = weft::make_array<T, 3, weft::SoA>(cpu, 37);
  const bool had_avx2 = std::exchange(weft::detail::use_avx2, false);
  weft::transform(cpu, weft::view<3>(values), {{{{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}}}, {}});
  weft::copy(cpu, weft::view<3>(values), split);
  const weft::Box<T> box = weft::bounding_box(cpu, split);
  std::ranges::fill(values, 0);
  weft::copy(cpu, split, weft::view<3>(values));
  weft::detail::use_avx2 = had_avx2;
  CHECK(values == expected);
  CHECK(box.lower == weft::Vec3<T>{expected[0], expected[1], expected.back()});
}

TEST_CASE("an output too large for the cache has the same bits") {
  const TestSurface surface = sheet(600, 600);  // 17 MB of face normals
  CHECK(same_bits(load<double>(weft::Cpu(), surface).face_normals(),
                  load<double, weft::SoA>(weft::Cpu(), surface).face_normals()));
}

TEST_CASE("sums over any layout are right, and the same on every executor") { check_sums(weft::Cpu(1)); }
