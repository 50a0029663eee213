#pragma once

#include <string>
#include <weft/io/mesh_file.hpp>

#include "io/scratch_folder.hpp"
#include "support/catch.hpp"

/// The mesh in a file of this name that holds these bytes.
inline weft::MeshData parse(const std::string& name, const std::string& bytes) {
  weft::MeshData mesh = weft::read_mesh(Scratch().put(name, bytes));
  mesh.origin.path.clear();  // so that links stay as they are
  return mesh;
}

/// The bytes of a file in tests/io/files.
inline std::string sample(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(std::filesystem::path(__FILE__).parent_path() / "files" / name, std::ios::binary)
               .rdbuf();
  return bytes.str();
}

struct Written {
  std::string bytes;
  std::string losses;
};

inline Written written(const std::string& name, const weft::MeshData& mesh,
                       std::optional<weft::Encoding> encoding = weft::Encoding::ascii,
                       const std::string& version = "") {
  const Scratch scratch;
  Written result;
  for (const std::string& loss :
       weft::write_mesh(scratch / name, mesh, {.encoding = encoding, .version = version}))
    result.losses += loss + '\n';
  result.bytes = scratch.get(name);
  return result;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}
