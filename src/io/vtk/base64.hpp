#pragma once

#include <string_view>
#include <weft/exec/cpu.hpp>

#include "io/input_file.hpp"
#include "io/writer.hpp"

namespace weft::io {

/// Decodes a few bytes or many at a time. VTK pads in mid-stream, and other programs break lines.
class Base64Reader {
 public:
  Base64Reader(const Cpu& cpu, const InputFile& file, std::string_view text)
      : cpu_(cpu), file_(file), text_(text) {}

  const char* position() const { return text_.data(); }
  /// No more bytes than this can follow.
  std::size_t most_bytes() const { return text_.size() / 4 * 3 + 3 + pending_.size(); }
  void read(char* to, std::size_t count);

 private:
  void decode_next_group();

  Cpu cpu_;
  const InputFile& file_;
  std::string_view text_;
  std::string pending_;
};

constexpr std::size_t base64_size(std::size_t bytes) { return (bytes + 2) / 3 * 4; }

/// Writes a short `head` and then `body` as one stream.
void write_base64(Writer& writer, std::string head, std::string_view body = {});

}  // namespace weft::io
