#pragma once

// Arrays that are joined from many parts. Reserving memory is free and moving it is not, so one that must
// grow expects `parts_left` parts like the next.

#include <algorithm>
#include <cstddef>

namespace weft::detail {

template <class Vector>
void make_room(Vector& whole, std::size_t part_size, std::size_t parts_left) {
  if (whole.size() + part_size > whole.capacity())
    whole.reserve(whole.size() + std::max(part_size * parts_left, whole.size() / 2 + part_size));
}

template <class Vector>
void append(Vector& whole, const Vector& part, std::size_t parts_left) {
  make_room(whole, part.size(), parts_left);
  whole.resize(whole.size() + part.size());
  std::copy(part.begin(), part.end(), whole.end() - part.size());
}

}  // namespace weft::detail
