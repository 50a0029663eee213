#include "io/links.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <string>

#include "io/paths.hpp"

namespace weft::io {
namespace {

namespace fs = std::filesystem;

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

/// If the mesh was read through a symbolic link, its other files may be beside that, or beside its target.
fs::path home_of_links(const MeshData& mesh) {
  const auto has_any = [&](const fs::path& folder) {
    std::error_code error;
    for (const Link& link : mesh.links)
      for (const std::string& name : names_in(link, folder))
        if (fs::exists(folder / name, error)) return true;
    return false;
  };
  const fs::path named = folder_of(mesh.origin.path), real = folder_of(follow_links(mesh.origin.path));
  return named == real || has_any(named) || !has_any(real) ? named : real;
}

}  // namespace

std::vector<Link> links_from(const fs::path& path, const MeshData& mesh) {
  if (mesh.links.empty() || mesh.origin.path.empty()) return mesh.links;
  const fs::path place = place_of(path, "/dev/stdout");
  if (std::error_code missing; place.empty() || fs::equivalent(place, mesh.origin.path, missing))
    return mesh.links;
  const fs::path from = home_of_links(mesh), to = folder_of(place);
  if (from == to) return mesh.links;
  std::vector<Link> links;
  for (const Link& link : mesh.links)
    for (const std::string& name : names_in(link, from)) links.push_back({link.kind, rebase(name, from, to)});
  return links;
}

}  // namespace weft::io
