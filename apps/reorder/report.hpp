#pragma once

#include "compare.hpp"

namespace weft::tool {

/// One HTML page that needs no other file.
std::string report_of(const Cpu& cpu, const std::string& name, const MeshData& mesh, const Graph& graph,
                      const Comparison& comparison);

}  // namespace weft::tool
