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
