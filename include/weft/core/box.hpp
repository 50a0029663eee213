#pragma once

#include <weft/core/vec.hpp>

namespace weft {

/// A box whose sides are parallel to the axes.
template <class T, int N = 3>
struct Box {
  Vec<T, N> lower;
  Vec<T, N> upper;
};

}  // namespace weft
