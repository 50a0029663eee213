#pragma once

#include <optional>

#include "io/destination.hpp"
#include "mesh/simplify.hpp"

namespace weft::io {

/// The mesh with only such cells as a format holds, each as often as the format stores it, or nothing if it
/// can be written as it is. Reports what changes, and what belongs to another format alone. Throws
/// ArgumentError if the main cells would be lost.
std::optional<MeshData> fit_to_format(const MeshData& mesh, Format format, detail::Holds holds,
                                      Destination& to);

}  // namespace weft::io
