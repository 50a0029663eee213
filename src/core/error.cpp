#include <string>
#include <weft/core/error.hpp>

namespace weft::detail {

void require_size(const char* what, std::size_t actual, std::size_t expected) {
  if (actual == expected) return;
  throw ArgumentError(std::string(what) + ": expected " + std::to_string(expected) + ", got " +
                      std::to_string(actual));
}

void require_at_most(const char* what, std::size_t count, std::size_t limit) {
  if (count <= limit) return;
  throw ArgumentError(std::to_string(count) + " " + what + " are more than the limit of " +
                      std::to_string(limit));
}

}  // namespace weft::detail
