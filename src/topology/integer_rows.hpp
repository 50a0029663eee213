#pragma once

// Between the caller's integers and packed 32-bit ones.

#include <weft/topology/connectivity.hpp>

#include "exec/backend.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {

inline std::size_t size_of(const IntegerRows& rows) { return rows.parts.front().field.size; }

/// Calls `visit(part, row, component of the part, place when packed)` for every integer.
template <class Exec, class Visit>
void for_each_integer(const Exec& exec, const IntegerRows& rows, const Visit& visit) {
  for (Index first = 0; first < rows.width; first += 4)
    for_each(exec, size_of(rows),
             [=, part = rows.parts[first / 4], width = rows.width] WEFT_BACKEND(std::size_t i) {
               WEFT_UNROLL
               for (int c = 0; c < 4; ++c)
                 if (c < part.field.width) visit(part, i, c, i * width + first + c);
             });
}

template <class Exec>
Buffer<Index> pack(const Exec& exec, const IntegerRows& rows, Lifetime lifetime) {
  Buffer<Index> packed(exec, size_of(rows) * rows.width, lifetime);
  for_each_integer(exec, rows,
                   [to = packed.data()]
                   WEFT_BACKEND(const Integers& part, std::size_t i, int c, std::size_t place) {
                     to[place] = read_index(part, i, c);
                   });
  return packed;
}

/// `rows` must be of memory that can be written, and wide enough for the values.
template <class Exec>
void unpack(const Exec& exec, const Index* packed, const IntegerRows& rows) {
  if (const Index* direct = packed_already(rows))
    return exec.copy_bytes(const_cast<Index*>(direct), packed, size_of(rows) * rows.width * sizeof(Index));
  for_each_integer(
      exec, rows, [=] WEFT_BACKEND(const Integers& part, std::size_t i, int c, std::size_t place) {
        auto* to = const_cast<unsigned char*>(part.field.component[c]) + part.field.offset(i) * part.bytes;
        if (part.bytes == 2) *reinterpret_cast<std::uint16_t*>(to) = packed[place];
        if (part.bytes == 4) *reinterpret_cast<std::uint32_t*>(to) = packed[place];
        if (part.bytes == 8) *reinterpret_cast<std::uint64_t*>(to) = packed[place];
      });
}

}  // namespace weft::detail
