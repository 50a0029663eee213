#pragma once

#include <cstdio>
#include <string>
#include <weft/io/mesh_file.hpp>

#include "command_line.hpp"

namespace weft::tool {

/// The files that a tool reads and writes, and their formats. The name "-" is standard input or output.
class Files {
 public:
  std::string input, output;  ///< A tool leaves one empty if it has no such file.

  /// --format, and for a tool that has both files --output-format.
  void add_format_options(CommandLine& line, bool has_both);
  /// --ascii, --binary and --file-version.
  void add_encoding_options(CommandLine& line);

  /// Without an output, chooses <stem>.<word>.<ext> beside the input, or for a pipe standard output.
  void default_output(const std::string& word);

  // These throw FileError if neither the name nor an option gives a format.
  Format input_format() const;
  Format output_format() const;
  ReadOptions read_options(Progress progress) const { return {input_format(), std::move(progress)}; }
  WriteOptions write_options(Progress progress) const;
  std::optional<Encoding> encoding() const;

  /// With `threads` if they are given, and else with all, but one for a small input.
  Cpu executor(std::optional<int> threads) const;

  /// Where to print, so that it does not end up in the mesh.
  std::FILE* summary_stream() const { return output == "-" || output == "/dev/stdout" ? stderr : stdout; }

 private:
  std::size_t format_ = format_count, output_format_ = format_count;
  bool ascii_ = false, binary_ = false;
  std::size_t version_ = 0;
};

}  // namespace weft::tool
