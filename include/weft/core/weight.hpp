#pragma once

namespace weft {

/// How much each face adds to the normal of a vertex: its area, its angle at the vertex, or one.
enum class Weight { area, angle, uniform };

}  // namespace weft
