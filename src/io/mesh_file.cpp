#include <strings.h>

#include <array>
#include <weft/io/mesh_file.hpp>
#include <weft/mesh/split_cells.hpp>

#include "io/formats.hpp"
#include "io/links.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

struct FormatEntry {
  const char* name;  ///< Also the extension.
  bool has_binary;
  MeshData (*read)(const Cpu&, io::InputFile&);
  void (*write)(const MeshData&, io::Destination&);
  CellType lacks;  ///< These cells are split before `write` sees them.
  const char* splitting;
};

/// In the order of `Format`.
constexpr std::array<FormatEntry, 2> formats{{
    {"obj", false, io::read_obj, io::write_obj, CellType::triangle_strip,
     "OBJ has no triangle strips, so they became triangles"},
    {"ply", true, io::read_ply, io::write_ply, CellType::polyline,
     "PLY has no polylines, so they became edges"},
}};

const FormatEntry& entry_of(Format format) { return formats.at(static_cast<std::size_t>(format)); }

void write_as(const FormatEntry& format, const MeshData& mesh, io::Destination& to) {
  if (mesh.cells.count(format.lacks) == 0) return format.write(mesh, to);
  to.losses.emplace_back(format.splitting);
  MeshData in_pieces = mesh;
  split_cells(in_pieces, format.lacks);
  format.write(in_pieces, to);
}

Encoding usual_encoding(Format format, const Origin& origin) {
  if (!entry_of(format).has_binary) return Encoding::ascii;
  return origin.format == format ? origin.encoding : Encoding::binary;
}

}  // namespace

std::string_view name_of(Format format) { return entry_of(format).name; }

std::string_view name_of(Encoding encoding) {
  return std::array{"ascii", "binary", "binary_big_endian"}.at(static_cast<std::size_t>(encoding));
}

Format format_of(const fs::path& path) {
  std::string known;
  for (std::size_t i = 0; i < formats.size(); ++i) {
    const std::string extension = std::string(".") + formats[i].name;
    if (strcasecmp(path.extension().c_str(), extension.c_str()) == 0) return static_cast<Format>(i);
    known += (i == 0 ? "" : ", ") + extension;
  }
  throw FileError(path.string() + ": the extension names no format that Weft knows (" + known + ")");
}

MeshData read_mesh(const Cpu& cpu, const fs::path& path, const ReadOptions& options) {
  const Format format = options.format ? *options.format : format_of(path);
  io::InputFile file(path, options.progress);
  MeshData mesh = entry_of(format).read(cpu, file);
  mesh.origin.path = fs::absolute(path);
  mesh.origin.format = format;
  return mesh;
}

MeshData read_mesh(const fs::path& path, const ReadOptions& options) {
  return read_mesh(Cpu(), path, options);
}

Losses write_mesh(const Cpu& cpu, const fs::path& path, const MeshData& mesh, const WriteOptions& options) {
  const Format format = options.format ? *options.format : format_of(path);
  const Encoding encoding = options.encoding.value_or(usual_encoding(format, mesh.origin));
  if (encoding != Encoding::ascii && !entry_of(format).has_binary)
    throw FileError(path.string() + ": this format has no binary form");
  validate(cpu, mesh);

  io::OutputFile file(path);
  io::Destination to{{cpu, file, options.progress}, encoding, io::links_from(path, mesh), {}};
  write_as(entry_of(format), mesh, to);
  // Waiting for the disk is slow, and is worth it where a power cut could take the only copy.
  std::error_code missing;
  if (fs::equivalent(path, mesh.origin.path, missing)) file.flush();
  file.commit();
  return std::move(to.losses);
}

Losses write_mesh(const fs::path& path, const MeshData& mesh, const WriteOptions& options) {
  return write_mesh(Cpu(), path, mesh, options);
}

}  // namespace weft
