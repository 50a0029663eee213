#pragma once

#include <filesystem>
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
  /// By default, as the mesh was stored if the format is the same, and else binary where the format has it.
  std::optional<Encoding> encoding{};
  Progress progress{};
};

/// One sentence for each thing that a file could not hold as it was.
using Losses = std::vector<std::string>;

std::string_view name_of(Format format);
std::string_view name_of(Encoding encoding);

/// The format that the extension names, in any letter case. Throws FileError if it names none.
Format format_of(const std::filesystem::path& path);

/// All that the file holds. Throws FileError with the file, the line or byte, and the cause.
MeshData read_mesh(const Cpu& cpu, const std::filesystem::path& path, const ReadOptions& options = {});
MeshData read_mesh(const std::filesystem::path& path, const ReadOptions& options = {});

/// The file appears, or replaces the one that is there, only once it is complete. Its bytes do not depend on
/// the thread count. Throws FileError, or ArgumentError if the mesh fails `validate`.
Losses write_mesh(const Cpu& cpu, const std::filesystem::path& path, const MeshData& mesh,
                  const WriteOptions& options = {});
Losses write_mesh(const std::filesystem::path& path, const MeshData& mesh, const WriteOptions& options = {});

/// For a signal handler that is about to end the program. A file in the making has no name on most file
/// systems; on the others, this removes the hidden file of the latest `write_mesh` that is under way.
void discard_unfinished_file() noexcept;

}  // namespace weft
