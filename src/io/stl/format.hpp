#pragma once

// What the STL reader and writer must agree on.

#include <cstddef>

namespace weft::io {

inline constexpr std::size_t stl_title_bytes = 80;
inline constexpr std::size_t stl_header_bytes = 84;
inline constexpr std::size_t stl_facet_bytes = 50;

/// The cell attribute for the last two bytes of a binary facet, in which some programs keep a colour.
inline constexpr const char* stl_attribute_name = "stl:attribute";

}  // namespace weft::io
