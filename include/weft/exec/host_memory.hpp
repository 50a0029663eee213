#pragma once

#include <cstddef>

namespace weft::detail {

/// Untouched memory aligned to 64 bytes, on huge pages when it is large. Throws std::bad_alloc.
void* allocate_host(std::size_t bytes);
void free_host(void* memory) noexcept;

}  // namespace weft::detail
