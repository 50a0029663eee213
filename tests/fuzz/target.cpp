#include <cstdint>

#include "fuzz/exercise.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  exercise(weft::Format::WEFT_FORMAT, {reinterpret_cast<const char*>(data), size});
  return 0;
}
