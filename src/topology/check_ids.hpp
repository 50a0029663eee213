#pragma once

#include <weft/topology/faces.hpp>

namespace weft::detail {

/// Throws ArgumentError unless the offsets rise from 0 to `corners`. Returns the longest step.
template <class Exec>
std::size_t check_offsets(const Exec& exec, const Integers& offsets, std::size_t corners);

/// The usual case of `check_ids`, as a plain maximum that the compiler vectorises.
template <class Exec>
bool all_below(const Exec& exec, const Index* ids, std::size_t count, std::size_t limit, bool is_signed);

/// Throws ArgumentError for the first row, called `item`, with an index that is not below `vertex_count`.
template <class Exec>
void check_ids(const Exec& exec, const Integers& ids, std::size_t vertex_count, const char* item,
               const char* has = "has the vertex index", const char* counted = "vertices");

}  // namespace weft::detail
