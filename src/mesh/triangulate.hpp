#pragma once

#include <array>
#include <span>
#include <vector>
#include <weft/core/config.hpp>
#include <weft/core/vec.hpp>

namespace weft::detail {

/// Replaces `triangles` by `ring.size() - 2` that cover a polygon and wind as it does. It may be concave.
/// Throws ArgumentError for a large one that crosses itself, if that would take long.
void triangulate(std::span<const Vec3<double>> ring, std::vector<std::array<Index, 3>>& triangles);

}  // namespace weft::detail
