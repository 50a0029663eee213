#pragma once

#include <weft/topology/connectivity.hpp>

namespace weft::detail {

/// Throws ArgumentError unless the offsets rise from 0 to `corners`. Returns the longest step.
template <class Exec>
std::size_t check_offsets(const Exec& exec, const Integers& offsets, std::size_t corners);

/// Throws ArgumentError for the first row, called `item`, with an index that is not below `vertex_count`.
template <class Exec>
void check_ids(const Exec& exec, const IntegerRows& ids, std::size_t vertex_count, const char* item,
               const char* has = "has the vertex index", const char* counted = "vertices");

}  // namespace weft::detail
