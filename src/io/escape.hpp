#pragma once

// Bytes that a header cannot have, written as in a URL: %E9.

#include <string>
#include <string_view>

namespace weft::io {

/// Escapes the bytes past ASCII, control characters other than tabs, and those in `also`.
/// Text that is to be unescaped again must have '%' among those.
std::string percent_escape(std::string_view text, std::string_view also = "");
std::string percent_unescape(std::string_view text);

}  // namespace weft::io
