#include "io/links.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <string>

namespace weft::io {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) {
  std::error_code error;
  const fs::path folder = fs::absolute(file).parent_path(), real = fs::weakly_canonical(folder, error);
  return error ? folder : real;
}

/// OBJ allows several names on one line, but a single name with spaces in it is more common.
std::vector<std::string> names_in(const Link& link, const fs::path& folder) {
  std::istringstream line(link.name);
  const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
  const auto is_whole_name = [&](const std::string& word) {
    std::error_code error;
    return word.ends_with(".mtl") || word.ends_with(".MTL") || fs::is_regular_file(folder / word, error);
  };
  const bool several = link.kind == Link::Kind::materials && std::ranges::all_of(words, is_whole_name);
  return several ? words : std::vector{link.name};
}

std::string rebase(std::string name, const fs::path& from, const fs::path& to) {
  if (name.size() > 2 && name.front() == '"' && name.back() == '"')
    return '"' + rebase(name.substr(1, name.size() - 2), from, to) + '"';
  const bool has_drive_or_scheme = name.find(':') == 1 || name.contains("://");
  if (name.empty() || name[0] == '/' || name[0] == '\\' || has_drive_or_scheme) return name;
  std::ranges::replace(name, '\\', '/');
  return (from / name).lexically_normal().lexically_proximate(to).string();
}

}  // namespace

std::vector<Link> links_from(const fs::path& path, const MeshData& mesh) {
  if (mesh.links.empty() || mesh.origin.path.empty()) return mesh.links;
  const fs::path from = folder_of(mesh.origin.path), to = folder_of(path);
  if (from == to) return mesh.links;
  std::vector<Link> links;
  for (const Link& link : mesh.links)
    for (const std::string& name : names_in(link, from)) links.push_back({link.kind, rebase(name, from, to)});
  return links;
}

}  // namespace weft::io
