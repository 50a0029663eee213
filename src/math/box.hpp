#pragma once

#include <cmath>
#include <weft/core/box.hpp>

#include "math/number.hpp"

namespace weft::detail {

template <class Number>
WEFT_HD Box<Number> empty_box() {
  const auto far = constant<Number>(INFINITY);
  return {{far, far, far}, {-far, -far, -far}};
}

struct UniteBoxes {
  template <class Number>
  WEFT_HD Box<Number> operator()(Box<Number> a, const Box<Number>& b) const {
    for (int c = 0; c < 3; ++c) {  // a NaN in `b` loses both comparisons
      a.lower[c] = lesser(a.lower[c], b.lower[c]);
      a.upper[c] = greater(a.upper[c], b.upper[c]);
    }
    return a;
  }
};

}  // namespace weft::detail
