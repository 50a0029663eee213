#pragma once

#include <weft/mesh/mesh_data.hpp>
#include <weft/topology/graph.hpp>

#include "survey/stopwatch.hpp"

/// Rows named "feature | peer", with 0 for their bytes. `graph` is that of the mesh.
void time_peers(const Stopwatch& time, const weft::MeshData& data, const weft::Graph& graph);
