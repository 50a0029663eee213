#include <weft/ops/transform.hpp>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"

TEMPLATE_TEST_CASE("points are translated and transformed in place", "", float, double) {
  using T = TestType;
  const Exec exec = executor();
  const std::vector<T> start = counting<T>(3 * GENERATE(0, 1, 70001));
  auto points = upload<3>(exec, start);
  weft::translate(exec, points, {1, 2, 3});
  weft::transform(exec, points, {{{{0, -1, 0}, {1, 0, 0}, {0, 1, 2}}}, {10, 20, 30}});
  std::vector<T> expected;
  for (std::size_t i = 0; i < start.size(); i += 3)
    expected.insert(expected.end(), {8 - start[i + 1], start[i] + 21, start[i + 1] + 2 * start[i + 2] + 38});
  CHECK(same_bits(download(exec, points), expected));
}

TEST_CASE("points in 2D have transforms and boxes in 2D") {
  const Exec exec = executor();
  auto points = upload<2>(exec, std::vector<double>{1, 2, 3, 5});
  weft::translate(exec, points, {1, -1});
  weft::transform(exec, points, {{{{0, 1}, {2, 0}}}, {0, 1}});
  CHECK(download(exec, points) == std::vector<double>{1, 5, 4, 9});
  CHECK(weft::bounding_box(exec, points).lower == weft::Vec<double, 2>{1, 5});
}

TEST_CASE("the bounding box finds each extreme, and leaves out NaN") {
  const Exec exec = executor();
  std::vector<float> values(3 * 400000, 1);
  values.front() = NAN;
  values[3 * 31] = -2;
  values[3 * 300000 + 1] = 7;
  values.back() = 9;
  const auto box = weft::bounding_box(exec, upload<3>(exec, values));
  CHECK(box.lower == weft::Vec3<float>{-2, 1, 1});
  CHECK(box.upper == weft::Vec3<float>{1, 7, 9});
  CHECK(weft::bounding_box(exec, upload<3>(exec, std::vector<float>{})).lower[0] == INFINITY);
}

namespace {

/// Translates a view into memory that starts `lead` scalars past an aligned address, and checks all of that
/// memory.
template <class T, int N, int First = 0, int Count = N, class L>
void check_translation(L layout, std::size_t lead = 0) {
  const Exec exec = executor();
  weft::Vec<T, Count> offset{};
  for (int c = 0; c < Count; ++c) offset[c] = c + 0.5F;
  for (const std::size_t size : {1, 64, 33003}) {
    const weft::Shape shape{size, N};
    std::vector<T> expected = counting<T>(lead + weft::storage_size(layout, shape) + 8);
    auto memory = upload<1>(exec, expected);
    weft::translate(
        exec,
        weft::components<First, Count>(weft::view<N, L, Exec::Space>(memory.data() + lead, size, layout)),
        offset);
    for (std::size_t i = 0; i < size; ++i)
      for (int c = 0; c < Count; ++c) expected[lead + layout.offset(shape, i, First + c)] += offset[c];
    CAPTURE(N, First, Count, size);
    CHECK(same_bits(download(exec, memory), expected));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("items of any width are translated, and nothing between them changes", "", float, double) {
  check_translation<TestType, 1>(weft::AoS{}, 1);
  check_translation<TestType, 7>(weft::AoS{}, 3);
  check_translation<TestType, 7, 3, 3>(weft::AoS{});
  check_translation<TestType, 19>(weft::AoS{});
  check_translation<TestType, 13>(weft::PaddedAoS<>{});
  check_translation<TestType, 5>(weft::SoA{}, 1);
  check_translation<TestType, 3>(weft::AoSoA<2>{}, 1);
  check_translation<TestType, 16>(weft::AoSoA<32>{});
  check_translation<TestType, 6, 1, 4>(weft::AoSoA<256>{}, 2);
  check_translation<TestType, 2>(weft::Strided{40, 3});
}
