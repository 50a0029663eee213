#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>
#include <weft/exec/cpu.hpp>

#include "mesh/append.hpp"

namespace weft::io {

using SlotStep = std::function<void(std::size_t piece, std::size_t slot)>;

void run_in_order(const Cpu& cpu, std::size_t pieces, std::size_t slots, const SlotStep& make,
                  const SlotStep& take);

/// Calls `make(piece, part)` in parallel, and then `take(piece, part)` for one piece at a time, in order.
/// The parts are a few copies of `blank` that are used again and again, so they stay in the cache.
/// What is thrown is the exception that a serial loop would have met first.
template <class Part, class Make, class Take>
void in_order(const Cpu& cpu, std::size_t pieces, const Part& blank, const Make& make, const Take& take) {
  struct alignas(128) Slot {
    Part part;
  };
  std::vector<Slot> slots(std::min<std::size_t>(pieces, 3 * cpu.threads() - 2), Slot{blank});
  run_in_order(
      cpu, pieces, slots.size(), [&](std::size_t piece, std::size_t slot) { make(piece, slots[slot].part); },
      [&](std::size_t piece, std::size_t slot) { take(piece, slots[slot].part); });
}

/// How many pieces the size of `piece` there are from its start to `end`.
inline std::size_t pieces_until(const char* end, std::string_view piece) {
  return (end - piece.data()) / piece.size() + 1;
}

using detail::append;

}  // namespace weft::io
