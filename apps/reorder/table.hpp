#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft::tool {

/// For the terminal and the report. The first row is the header, and the first column holds names.
struct TextTable {
  std::string title;
  std::vector<std::vector<std::string>> rows;
};

std::string aligned(const TextTable& table);

/// "1,234,567".
std::string with_commas(std::uint64_t count);

}  // namespace weft::tool
