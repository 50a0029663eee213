#include "io/writer.hpp"

#include "io/in_order.hpp"

namespace weft::io {

void Writer::records(std::size_t count, const Encode& encode) {
  constexpr std::size_t grain = 8192;
  const auto end_of = [&](std::size_t piece) { return std::min(count, (piece + 1) * grain); };
  in_order(
      cpu_, (count + grain - 1) / grain, Bytes(),
      [&](std::size_t piece, Bytes& bytes) {
        bytes.clear();
        encode(bytes, piece * grain, end_of(piece));
      },
      [&](std::size_t piece, const Bytes& bytes) {
        file_->write(bytes.view());
        if (progress_) progress_(std::min(1.0, static_cast<double>(written_ + end_of(piece)) / expected_));
      });
  written_ += count;
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
  return line;
}

}  // namespace weft::io
