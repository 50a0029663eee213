#include "files.hpp"

#include <filesystem>
#include <utility>

namespace weft::tool {
namespace {

const std::vector<std::string> versions{"own", "2.2", "4.1", "4.2", "5.1"};

std::vector<std::string> format_names() {
  std::vector<std::string> names(format_count);
  for (std::size_t f = 0; f < format_count; ++f) names[f] = name_of(static_cast<Format>(f));
  return names;
}

Format from_name(const std::string& path) try { return format_of(path); } catch (const FileError& unknown) {
  if (path.ends_with(".pvtu"))
    throw FileError(path +
                    ": this is a list of pieces, which only mesh_reorder --split writes: name a .vtu file");
  throw FileError(std::string(unknown.what()) + ": name one with --format");
}

}  // namespace

void Files::add_format_options(CommandLine& line, bool has_both) {
  line.choice("--format", format_, format_names(),
              "The format of a pipe, or of a file whose name does not give it");
  if (has_both)
    line.choice("--output-format", output_format_, format_names(), "That of the output, if it differs");
}

void Files::add_encoding_options(CommandLine& line) {
  line.flag("--ascii", ascii_, "Write text");
  line.flag("--binary", binary_, "Write binary: PLY, STL, MSH, VTK or VTU");
  line.exclude("--ascii", "--binary");
  line.choice("--file-version", version_, versions, "MSH: 2.2, 4.1 or 4.2. VTK: 4.2 or 5.1");
}

void Files::default_output(const std::string& word) {
  if (!output.empty()) return;
  std::filesystem::path path = input;
  const bool is_pipe = input == "-" || input.starts_with("/dev/") || input.starts_with("/proc/");
  const bool is_converted =
      output_format_ < format_count && find_format(path) != static_cast<Format>(output_format_);
  const std::string extension =
      is_converted ? '.' + format_names()[output_format_] : path.extension().string();
  output = is_pipe && !find_format(path) ? "-" : path.replace_extension(word + extension).string();
}

/// --format is for the input, unless the output's name is the only one that needs it.
Format Files::input_format() const {
  const bool is_for_output =
      find_format(input) && !output.empty() && !find_format(output) && output_format_ == format_count;
  return format_ == format_count || is_for_output ? from_name(input) : static_cast<Format>(format_);
}

Format Files::output_format() const {
  if (output_format_ < format_count) return static_cast<Format>(output_format_);
  if (format_ < format_count && (input.empty() || !find_format(output))) return static_cast<Format>(format_);
  return summary_stream() == stderr && !input.empty() ? input_format() : from_name(output);
}

/// Below a megabyte, starting threads can take longer than all the work.
Cpu Files::executor(std::optional<int> threads) const {
  std::error_code no_regular_file;  // whose size then counts as the largest
  const bool is_small = std::filesystem::file_size(input, no_regular_file) < 1 << 20;
  return Cpu(threads.value_or(is_small ? 1 : 0));
}

std::optional<Encoding> Files::encoding() const {
  return ascii_ ? Encoding::ascii : binary_ ? std::optional(Encoding::binary) : std::nullopt;
}

WriteOptions Files::write_options(Progress progress) const {
  return {output_format(), encoding(), std::move(progress), version_ == 0 ? "" : versions[version_]};
}

}  // namespace weft::tool
