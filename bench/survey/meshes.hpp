#pragma once

#include <functional>
#include <map>
#include <string>
#include <weft/mesh/mesh_data.hpp>

/// Kinds of mesh that no kernel was tuned on. Each function makes one of about the given number of cells.
const std::map<std::string, std::function<weft::MeshData(std::size_t)>>& mesh_families();
