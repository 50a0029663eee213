#pragma once

#include <weft/mesh/mesh_data.hpp>

#include "survey/stopwatch.hpp"

/// The features that only the CPU has. It leaves the mesh renumbered.
void time_host_features(const Stopwatch& time, weft::MeshData& data);
