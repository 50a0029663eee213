#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <weft/io/mesh_file.hpp>

#include "support/catch.hpp"

/// A folder that lasts as long as this does.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "weft-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) FAIL("cannot make a temporary folder");
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }

  std::filesystem::path put(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }

  std::string get(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder_))
      found.insert(entry.path().filename());
    return found;
  }

 private:
  std::filesystem::path folder_;
};

/// The mesh in a file of this name that holds these bytes.
inline weft::MeshData parse(const std::string& name, const std::string& bytes) {
  weft::MeshData mesh = weft::read_mesh(Scratch().put(name, bytes));
  mesh.origin.path.clear();  // so that links stay as they are
  return mesh;
}

struct Written {
  std::string bytes;
  std::string losses;
};

inline Written written(const std::string& name, const weft::MeshData& mesh,
                       std::optional<weft::Encoding> encoding = weft::Encoding::ascii) {
  const Scratch scratch;
  Written result;
  for (const std::string& loss : weft::write_mesh(scratch / name, mesh, {.encoding = encoding}))
    result.losses += loss + '\n';
  result.bytes = scratch.get(name);
  return result;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}
