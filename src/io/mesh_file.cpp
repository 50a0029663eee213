#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <weft/io/mesh_file.hpp>

#include "io/fit.hpp"
#include "io/formats.hpp"
#include "io/links.hpp"
#include "io/paths.hpp"
#include "io/reshape.hpp"
#include "io/scanner.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

struct FormatEntry {
  const char* name;  ///< Also the extension.
  const char* title;
  bool has_binary;
  MeshData (*read)(const Cpu&, io::InputFile&);
  void (*write)(const MeshData&, io::Destination&);
  detail::Holds holds;
  std::array<std::string_view, 3> versions{};  ///< Those that can be asked for. The first is the default.
};

/// In the order of `Format`.
constexpr std::array<FormatEntry, format_count> formats{{
    {"obj", "OBJ", false, io::read_obj, io::write_obj, io::obj_holds},
    {"ply", "PLY", true, io::read_ply, io::write_ply, io::ply_holds},
    {"stl", "STL", true, io::read_stl, io::write_stl, io::stl_holds},
    {"off", "OFF", false, io::read_off, io::write_off, io::off_holds},
    {"msh", "MSH", true, io::read_msh, io::write_msh, io::msh_holds, {"4.1", "4.2", "2.2"}},
    {"vtk", "VTK", true, io::read_vtk, io::write_vtk, io::vtk_holds, {"4.2", "5.1"}},
    {"vtu", "VTU", true, io::read_vtu, io::write_vtu, io::vtk_holds},
    {"mesh", "MEDIT", false, io::read_medit, io::write_medit, io::medit_holds},
}};

const FormatEntry& entry_of(Format format) { return formats.at(static_cast<std::size_t>(format)); }

Encoding usual_encoding(const Cpu& cpu, Format format, const MeshData& mesh) {
  const bool is_same = mesh.origin.format == format;
  if (!entry_of(format).has_binary || (is_same && mesh.origin.encoding == Encoding::ascii))
    return Encoding::ascii;
  if (format == Format::stl && !io::exactly_as(cpu, mesh.coordinates, ScalarType::float32))
    return Encoding::ascii;
  return is_same ? mesh.origin.encoding : format == Format::msh ? Encoding::ascii : Encoding::binary;
}

std::string version_for(const fs::path& path, Format format, const Origin& origin, const std::string& asked) {
  const auto& versions = entry_of(format).versions;
  if (asked.empty()) return origin.format == format ? origin.version : std::string(versions[0]);
  if (versions[0].empty()) throw FileError(path.string() + ": this format has no versions to choose from");
  if (std::ranges::count(versions, asked) == 0)
    throw FileError(fmt::format("{}: the version must be {}", path.string(),
                                fmt::join(versions.begin(), std::ranges::find(versions, ""), " or ")));
  return asked;
}

}  // namespace

std::string_view name_of(Format format) { return entry_of(format).name; }

std::string_view name_of(Encoding encoding) {
  return std::array{"ascii", "binary", "binary_big_endian"}.at(static_cast<std::size_t>(encoding));
}

std::optional<Format> find_format(const std::string& path) {
  const std::string extension = fs::path(path).extension();
  for (std::size_t i = 0; i < formats.size(); ++i)
    if (io::same_word(extension, std::string(".") + formats[i].name)) return static_cast<Format>(i);
  return std::nullopt;
}

Format format_of(const std::string& path) {
  if (const std::optional<Format> format = find_format(path)) return *format;
  std::string known;
  for (const FormatEntry& entry : formats) known += std::string(known.empty() ? "." : ", .") + entry.name;
  throw FileError(path + ": the extension names no format that Weft knows (" + known + ")");
}

MeshData read_mesh(const Cpu& cpu, const std::string& path, const ReadOptions& options) {
  const Format format = options.format ? *options.format : format_of(path);
  io::InputFile file(path, options.progress);
  if (format != Format::stl) file.start_as_text();  // a binary STL file may start with any bytes
  MeshData mesh = entry_of(format).read(cpu, file);
  mesh.origin.path = io::place_of(path, "/dev/stdin");
  mesh.origin.format = format;
  return mesh;
}

MeshData read_mesh(const std::string& path, const ReadOptions& options) {
  return read_mesh(Cpu(), path, options);
}

Losses write_mesh(const Cpu& cpu, const std::string& path, const MeshData& mesh,
                  const WriteOptions& options) {
  const Format format = options.format ? *options.format : format_of(path);
  const FormatEntry& entry = entry_of(format);
  const Encoding encoding = options.encoding ? *options.encoding : usual_encoding(cpu, format, mesh);
  if (encoding != Encoding::ascii && !entry.has_binary)
    throw FileError(path + ": this format has no binary form");
  const std::string version = version_for(path, format, mesh.origin, options.version);
  validate(cpu, mesh);

  io::OutputFile file(path);
  io::Destination to{
      {cpu, file, options.progress}, entry.title, mesh.origin.format == format, encoding, version,
      io::links_from(path, mesh),    {}};
  try {
    const detail::Holds holds = format == Format::msh && version == "4.2" ? io::msh42_holds : entry.holds;
    const std::optional<MeshData> fitted = io::fit_to_format(mesh, format, holds, to);
    entry.write(fitted ? *fitted : mesh, to);
  } catch (const ArgumentError& does_not_fit) {
    throw FileError(path + ": " + does_not_fit.what());
  }
  // Waiting for the disk is slow, and is worth it where a power cut could take the only copy.
  std::error_code missing;
  if (fs::equivalent(path, mesh.origin.path, missing)) file.flush();
  file.commit();
  return std::move(to.losses);
}

Losses write_mesh(const std::string& path, const MeshData& mesh, const WriteOptions& options) {
  return write_mesh(Cpu(), path, mesh, options);
}

}  // namespace weft
