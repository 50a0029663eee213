#pragma once

#include <string>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// Maps each position p to `scale` × p + `offset`, and with them the boxes of entities and the maps of
/// periodic links. Fields keep their values. Returns a sentence for each thing that had to be left out.
/// Throws ArgumentError, with the mesh as it was, unless `scale` is positive and all results are finite.
std::vector<std::string> scale_and_translate(const Cpu& cpu, MeshData& mesh, double scale,
                                             const Vec3<double>& offset);

}  // namespace weft
