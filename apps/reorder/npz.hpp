#pragma once

#include <weft/mesh/renumber.hpp>

#include "io/output_file.hpp"

namespace weft::tool {

/// Both maps of the vertices and of the cells, and any `part_starts`, as an archive for `numpy.load`.
void write_npz(io::OutputFile& file, const MeshOrdering& ordering);

}  // namespace weft::tool
