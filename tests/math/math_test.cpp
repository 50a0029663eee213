#include <algorithm>
#include <cmath>
#include <limits>

#include "math/angle.hpp"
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
