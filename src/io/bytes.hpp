#pragma once

// Numbers in binary files.

#include <bit>
#include <cstdint>
#include <cstring>

namespace weft::io {

/// Copies a number of `Size` bytes between memory and a binary file.
template <std::size_t Size>
void copy_number(void* to, const void* from, bool big_endian) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, from, Size);
  if (big_endian) bits = std::byteswap(bits) >> (64 - 8 * Size);
  std::memcpy(to, &bits, Size);
}

template <class T>
T load_number(const char* from, bool big_endian = false) {
  T value;
  copy_number<sizeof(T)>(&value, from, big_endian);
  return value;
}

}  // namespace weft::io
