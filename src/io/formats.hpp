#pragma once

// What each format provides. mesh_file.cpp lists them.

#include <filesystem>
#include <weft/io/mesh_file.hpp>

#include "io/input_file.hpp"
#include "io/writer.hpp"

namespace weft::io {

/// What a format's writer is given besides the mesh, which is valid.
struct Destination {
  Writer writer;
  Encoding encoding;
  std::vector<Link> links;  ///< The mesh's, as seen from the new file's folder.
  Losses losses;
};

MeshData read_obj(const Cpu& cpu, InputFile& file);
void write_obj(const MeshData& mesh, Destination& to);

MeshData read_ply(const Cpu& cpu, InputFile& file);
void write_ply(const MeshData& mesh, Destination& to);

}  // namespace weft::io
