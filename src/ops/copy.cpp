#include <cstdint>
#include <cstring>
#include <weft/ops/copy.hpp>

#include "core/access.hpp"
#include "exec/backend.hpp"
#include "math/number.hpp"

namespace weft::detail {
namespace {

template <class Word>
using Wide = Field<Word, copy_width>;

/// Moves whole items, which suits layouts that keep them together.
template <int Width, class Word>
void move_items(const Wide<const Word> from, const Wide<Word> to, const Index* order, std::size_t i,
                std::size_t end) {
  const auto source = [&](std::size_t item) {
    return from.component[0] + (order == nullptr ? item : order[item]) * (from.skip + 1);
  };
  for (; i < end; ++i) {
    if (order != nullptr && i + items_ahead < end) prefetch(source(i + items_ahead));
    std::memcpy(to.component[0] + i * (to.skip + 1), source(i),
                (Width > 0 ? Width : from.width) * sizeof(Word));
  }
}

template <class Word>
void move_components(const Wide<const Word> from, const Wide<Word> to, const Index* order, std::size_t begin,
                     std::size_t end) {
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

template <class Word>
void convert(const Cpu& cpu, const Wide<const Word>& from, const Wide<Word>& to,
             const Index* order = nullptr) {
  const auto move = !from.interleaved() || !to.interleaved() ? move_components<Word>
                    : from.width == 1                        ? move_items<1, Word>
                    : from.width == 3                        ? move_items<3, Word>
                                                             : move_items<0, Word>;
  cpu.for_ranges(from.size, 16384,
                 [&](std::size_t begin, std::size_t end) { move(from, to, order, begin, end); });
}

template <class Exec, class Word>
void convert(const Exec& gpu, const Wide<const Word>& from, const Wide<Word>& to,
             const Index* order = nullptr) {
  for_each(gpu, from.size, [=] WEFT_BACKEND(std::size_t i) {
    const std::ptrdiff_t source = from.offset(order == nullptr ? i : order[i]);
    Word item[copy_width] = {};
    WEFT_UNROLL
    for (int c = 0; c < copy_width; ++c)
      if (c < from.width) item[c] = from.component[c][source];
    WEFT_UNROLL
    for (int c = 0; c < copy_width; ++c)
      if (c < from.width) to.component[c][to.offset(i)] = item[c];
  });
}

template <class Word, class Model>
Wide<Word> packed_like(const Model& model, Word* data) {
  Wide<Word> field{.size = model.size, .skip = model.width - 1, .width = model.width};
  for (int c = 0; c < model.width; ++c) field.component[c] = data + c;
  return field;
}

/// Items cross the bus in plain AoS. Each side packs or unpacks its own.
template <class Source, class Target, class Word>
void transfer(const Backend& link, const Source& source, const Wide<const Word>& from, const Target& target,
              const Wide<Word>& to) {
  const std::size_t words = from.size * from.width;
  const Buffer<Word> sent(source, from.packed() ? 0 : words);
  const Buffer<Word> received(target, to.packed() ? 0 : words);
  if (!from.packed()) convert(source, from, packed_like(from, sent.data()));
  link.copy_bytes(to.packed() ? to.component[0] : received.data(),
                  from.packed() ? from.component[0] : sent.data(), words * sizeof(Word));
  link.synchronize();
  if (!to.packed()) convert(target, packed_like<const Word>(to, received.data()), to);
}

}  // namespace

template <class Exec, class Word>
void copy_field(const Exec& exec, const Wide<const Word>& from, const Wide<Word>& to, Route route,
                const Index* order) {
  if (from.size == 0) return;
  if (route == Route::to_device) return transfer(exec, Cpu(), from, exec, to);
  if (route == Route::to_host) return transfer(exec, exec, from, Cpu(), to);
  if (order == nullptr && vec_cast<const Word*>(to.component) == from.component && to.skip == from.skip &&
      to.shift == from.shift)
    return;
  if (share_a_start(from, to)) throw ArgumentError("the source and the target overlap");
  convert(exec, from, to, order);
}

template void copy_field(const Backend&, const Wide<const std::uint8_t>&, const Wide<std::uint8_t>&, Route,
                         const Index*);
template void copy_field(const Backend&, const Wide<const std::uint16_t>&, const Wide<std::uint16_t>&, Route,
                         const Index*);
template void copy_field(const Backend&, const Wide<const std::uint32_t>&, const Wide<std::uint32_t>&, Route,
                         const Index*);
template void copy_field(const Backend&, const Wide<const std::uint64_t>&, const Wide<std::uint64_t>&, Route,
                         const Index*);

}  // namespace weft::detail
