#pragma once

#include <string>

#include "core/access.hpp"

namespace weft::detail {

/// Throws ArgumentError, naming `function`, unless there are this many points and results, and they are
/// apart.
template <class T, int N>
void check_operands(const char* function, const Field<const T>& points, std::size_t point_count,
                    const Field<T, N>& results, std::size_t result_count) {
  if (points.size != point_count)
    require_size((function + std::string(": points")).c_str(), points.size, point_count);
  if (results.size != result_count)
    require_size((function + std::string(": items in the output")).c_str(), results.size, result_count);
  if (share_a_start(points, results))
    throw ArgumentError(function + std::string(": the output would overwrite the points"));
}

}  // namespace weft::detail
