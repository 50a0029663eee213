#pragma once

// Quick ways over the long runs of like cells that most meshes are made of.

#include <cstddef>
#include <weft/mesh/extents.hpp>

namespace weft::detail {

/// The first number from `begin` on for which `continues` is false, or `end`.
template <class Test>
std::size_t end_of_run(std::size_t begin, std::size_t end, const Test& continues) {
  constexpr std::size_t stride = 64;  // tested without a branch, which is vectorised
  while (begin < end && continues(begin)) {
    for (++begin; begin % stride == 0 && begin + stride <= end; begin += stride) {
      unsigned breaks = 0;
      for (std::size_t i = begin; i < begin + stride; ++i) breaks |= continues(i) ? 0 : 1;
      if (breaks != 0) break;
    }
  }
  return begin;
}

/// Whether `length` is that of the longest row, and of all these. Their sum tells.
inline bool all_are_longest(const Extents& rows, std::size_t begin, std::size_t end, std::size_t length) {
  return length == rows.longest() && rows.start(end) - rows.start(begin) == (end - begin) * length;
}

}  // namespace weft::detail
