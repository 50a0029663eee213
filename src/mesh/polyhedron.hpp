#pragma once

#include <span>
#include <weft/core/config.hpp>

namespace weft::detail {

/// Calls `visit` with each face of a list that holds a count of faces, and then a length and corners for
/// each. False if the lengths do not add up to the list's.
template <class Visit>
bool for_each_face(std::span<const Index> list, const Visit& visit) {
  if (list.empty()) return false;
  std::size_t at = 1;
  for (Index face = 0; face < list[0]; ++face) {
    if (at == list.size() || list[at] >= list.size() - at) return false;
    visit(list.subspan(at + 1, list[at]));
    at += list[at] + std::size_t{1};
  }
  return at == list.size();
}

}  // namespace weft::detail
