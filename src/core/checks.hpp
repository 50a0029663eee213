#pragma once

#include <string>

#include "core/access.hpp"

namespace weft::detail {

/// `require_size`, which joins the two names only if it fails.
inline void require_count(const char* function, const char* what, std::size_t actual, std::size_t expected) {
  if (actual != expected) require_size((function + std::string(": ") + what).c_str(), actual, expected);
}

/// Throws ArgumentError, naming `function`, unless there are this many points and results, and they are
/// apart.
template <class T, int N>
void check_operands(const char* function, const Field<const T>& points, std::size_t point_count,
                    const Field<T, N>& results, std::size_t result_count) {
  require_count(function, "points", points.size, point_count);
  require_count(function, "items in the output", results.size, result_count);
  if (share_a_start(points, results))
    throw ArgumentError(function + std::string(": the output would overwrite the points"));
}

}  // namespace weft::detail
