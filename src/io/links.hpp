#pragma once

#include <filesystem>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

/// The mesh's links, named so that they lead to the same files from a mesh file at `path`.
std::vector<Link> links_from(const std::filesystem::path& path, const MeshData& mesh);

}  // namespace weft::io
