#include "io/print.hpp"

#include <fmt/compile.h>

namespace weft::io {

char* print_any(char* out, double value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }
char* print_any(char* out, float value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }
char* print_any(char* out, std::int64_t value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }
char* print_any(char* out, std::uint64_t value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }

}  // namespace weft::io
