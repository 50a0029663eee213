#pragma once

#include <map>
#include <string>

namespace weft::io {

/// Hands out each name once. Who asks for "heat" again gets "heat_2", then "heat_3".
class DistinctNames {
 public:
  std::string take(const std::string& wanted) {
    std::string stem = wanted.empty() ? "unnamed" : wanted;
    const auto [entry, is_fresh] = last_suffix_.try_emplace(stem, 1);
    if (is_fresh) return stem;
    while (true) {
      std::string name = stem + '_' + std::to_string(++entry->second);
      if (last_suffix_.try_emplace(name, 1).second) return name;
    }
  }

 private:
  std::map<std::string, std::size_t> last_suffix_;
};

}  // namespace weft::io
