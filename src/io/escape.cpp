#include "io/escape.hpp"

#include <fmt/core.h>

#include <charconv>

namespace weft::io {

std::string percent_escape(std::string_view text, std::string_view also) {
  std::string escaped;
  for (const unsigned char c : text)
    escaped +=
        c > '~' || (c < ' ' && c != '\t') || also.contains(c) ? fmt::format("%{:02X}", c) : std::string(1, c);
  return escaped;
}

std::string percent_unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    unsigned char byte = 0;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(byte) : text[i];
    if (escaped) i += 2;
  }
  return plain;
}

}  // namespace weft::io
