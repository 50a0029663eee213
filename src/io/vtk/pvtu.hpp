#pragma once

// The .pvtu file: the arrays that all pieces have, and the names of their files.

#include <span>
#include <weft/io/pieces.hpp>

#include "io/vtk/arrays.hpp"

namespace weft::io {

/// The pieces lie beside the file. Throws FileError if XML cannot hold the name of one.
void write_pvtu(const VtkArrays& arrays, ScalarType position_type, std::span<const PieceFile> pieces,
                Writer& writer);

}  // namespace weft::io
