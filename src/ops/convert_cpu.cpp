#include <cstring>

#include "exec/cache_hints.hpp"
#include "exec/lane_items.hpp"
#include "exec/own_ranges.hpp"
#include "ops/convert.hpp"

namespace weft::detail {
namespace {

/// Moves whole items, which suits layouts that keep them together.
template <int Width, class Word>
void move_items(const Words<const Word> from, const Words<Word> to, const Index* order, std::size_t i,
                std::size_t end) {
  const auto source = [&](std::size_t item) {
    return from.component[0] + (order == nullptr ? item : order[item]) * (from.skip + 1);
  };
#pragma GCC unroll 4
  for (; i < end; ++i) {
    if (order != nullptr && i + items_ahead < end) prefetch(source(i + items_ahead));
    std::memcpy(to.component[0] + i * (to.skip + 1), source(i),
                (Width > 0 ? Width : from.width) * sizeof(Word));
  }
}

template <class Word>
void move_components(const Words<const Word> from, const Words<Word> to, const Index* order,
                     std::size_t begin, std::size_t end) {
  constexpr std::size_t cached_items = 256;
  const bool is_even = order == nullptr && from.shift == 0 && to.shift == 0;
  for (; begin < end; begin += cached_items) {
    const std::size_t stop = lesser(end, begin + cached_items);
    for (int c = 0; c < from.width; ++c) {
      const Word* source = from.component[c];
      Word* target = to.component[c];
      if (is_even) {
        for (std::ptrdiff_t i = begin; i < static_cast<std::ptrdiff_t>(stop); ++i)
          target[i * (to.skip + 1)] = source[i * (from.skip + 1)];
      } else {
        for (std::size_t i = begin; i < stop; ++i)
          target[to.offset(i)] = source[from.offset(order == nullptr ? i : order[i])];
      }
    }
  }
}

/// Between plain AoS in 3D and components that lie in runs of whole vectors.
template <bool Split, class Word>
void move_triples(const Words<const Word> from, const Words<Word> to, const Index* order, std::size_t begin,
                  std::size_t end) {
  const auto in_lanes = [&](auto bytes) {
    using Number = Lanes<Word, bytes>;
    constexpr std::size_t width = lane_count<Number>;
    const auto source = from;  // copies, which no store can alias
    const auto target = to;
    const std::size_t last = end - (end - begin) % width;
    for (std::size_t i = std::exchange(begin, last); i < last; i += width) {
      if constexpr (Split) {
        store_runs(target, i, Triples<Number>::load(source.component[0] + 3 * i));
      } else {
        const Vec3<Number> parts = Triples<Number>::interleaved(load_runs<Number>(source, i));
        WEFT_UNROLL
        for (int c = 0; c < 3; ++c) store_vector(target.component[0] + 3 * i + c * width, parts[c]);
      }
    }
  };
  Split ? with_simd_for(to, in_lanes) : with_simd_for(from, in_lanes);
  move_components(from, to, order, begin, end);
}

}  // namespace

template <class Word>
void convert(const Cpu& cpu, const Words<const Word>& from, const Words<Word>& to, const Index* order) {
  if (order == nullptr && from.packed() && to.packed())
    return cpu.copy_bytes(to.component[0], from.component[0], from.size * from.width * sizeof(Word));
  using Narrow = Lanes<Word, 16>;
  const auto move = order == nullptr && from.packed() && has_runs_of<Narrow>(to)   ? move_triples<true, Word>
                    : order == nullptr && to.packed() && has_runs_of<Narrow>(from) ? move_triples<false, Word>
                    : !from.interleaved() || !to.interleaved()                     ? move_components<Word>
                    : from.width == 1                                              ? move_items<1, Word>
                    : from.width == 3                                              ? move_items<3, Word>
                                                                                   : move_items<0, Word>;
  for_own_ranges(cpu, from.size, 16384,
                 [&](std::size_t begin, std::size_t end) { move(from, to, order, begin, end); });
}

template void convert(const Cpu&, const Words<const std::uint8_t>&, const Words<std::uint8_t>&, const Index*);
template void convert(const Cpu&, const Words<const std::uint16_t>&, const Words<std::uint16_t>&,
                      const Index*);
template void convert(const Cpu&, const Words<const std::uint32_t>&, const Words<std::uint32_t>&,
                      const Index*);
template void convert(const Cpu&, const Words<const std::uint64_t>&, const Words<std::uint64_t>&,
                      const Index*);

}  // namespace weft::detail
