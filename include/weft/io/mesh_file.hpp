#pragma once

// Paths are strings, since <filesystem> is slow to compile. A std::filesystem::path converts to and from one.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/exec/cpu.hpp>
#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// Told the fraction of the work that is done: from any thread, but one call at a time.
using Progress = std::function<void(double)>;

struct ReadOptions {
  std::optional<Format> format{};  ///< By default, that of the file's extension.
  Progress progress{};
};

struct WriteOptions {
  std::optional<Format> format{};  ///< By default, that of the file's extension.
  /// By default, as the mesh was stored if the format is the same. Otherwise MSH is text, and the formats
  /// that have a binary form get it, unless that would round positions.
  std::optional<Encoding> encoding{};
  Progress progress{};
  /// "2.2", "4.1" or "4.2" for MSH, "4.2" or "5.1" for VTK. By default that of the same format's file, or
  /// else MSH 4.1 and VTK 4.2.
  std::string version{};
};

/// One sentence for each thing that a file could not hold as it was.
using Losses = std::vector<std::string>;

inline constexpr std::size_t format_count = static_cast<std::size_t>(Format::medit) + 1;

/// The format's extension, without the dot.
std::string_view name_of(Format format);
std::string_view name_of(Encoding encoding);

/// The format that the extension names, in any letter case. If it names none, the second throws FileError.
std::optional<Format> find_format(const std::string& path);
Format format_of(const std::string& path);

/// All that the file holds. The path "-" is standard input here, and standard output for writing.
/// Throws FileError with the file, the line or byte, and the cause.
MeshData read_mesh(const Cpu& cpu, const std::string& path, const ReadOptions& options = {});
MeshData read_mesh(const std::string& path, const ReadOptions& options = {});

/// The file appears, or replaces the one that is there, only once it is complete. Its bytes do not depend on
/// the thread count. Throws FileError, also if the format cannot hold the main cells, or ArgumentError if the
/// mesh fails `validate`.
Losses write_mesh(const Cpu& cpu, const std::string& path, const MeshData& mesh,
                  const WriteOptions& options = {});
Losses write_mesh(const std::string& path, const MeshData& mesh, const WriteOptions& options = {});

/// For a signal handler that is about to end the program. A file in the making has no name on most file
/// systems; on the others, this removes the hidden file of the latest `write_mesh` that is under way.
void discard_unfinished_file() noexcept;

}  // namespace weft
