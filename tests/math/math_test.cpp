#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "math/angle.hpp"
#include "math/hilbert.hpp"
#include "support/catch.hpp"

TEMPLATE_TEST_CASE("the arctangent is within three epsilons of the standard one", "", float, double) {
  long double worst = 0;
  for (int step = 1; step < 3141; ++step) {
    const auto y = static_cast<TestType>(3 * std::sin(step / 1000.0));
    const auto x = static_cast<TestType>(3 * std::cos(step / 1000.0));
    worst = std::max(worst, std::abs(weft::detail::upper_atan2(y, x) / std::atan2(1.0L * y, 1.0L * x) - 1));
  }
  CHECK(worst < 3 * std::numeric_limits<TestType>::epsilon());
  CHECK(weft::detail::upper_atan2<TestType>(0, 0) == 0);
}

TEST_CASE("the Hilbert curve moves from each cell to one beside it") {
  const int shift = GENERATE(0, weft::detail::hilbert_bits - 4);
  std::map<std::uint64_t, weft::Vec3<int>> path;
  for (std::uint32_t i = 0; i < 4096; ++i) {
    const weft::Vec3<std::uint32_t> cell{i % 16, i / 16 % 16, i / 256};
    path[weft::detail::hilbert_key(cell * (1U << shift))] = weft::vec_cast<int>(cell);
  }
  REQUIRE(path.size() == 4096);
  const auto jumps = [](const auto& a, const auto& b) {
    return dot(a.second - b.second, a.second - b.second) != 1;
  };
  CHECK(std::adjacent_find(path.begin(), path.end(), jumps) == path.end());
}
