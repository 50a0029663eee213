#include <weft/exec/for_each.cuh>

#include "ops/convert.hpp"

namespace weft::detail {
namespace {

/// For a width of up to `Most`.
template <int Most, class Word>
void move_items(const Cuda& gpu, const Words<const Word>& from, const Words<Word>& to, const Index* order) {
  for_each(gpu, from.size, [=] __device__(std::size_t i) {
    const std::ptrdiff_t source = from.offset(order == nullptr ? i : order[i]);
    Word item[Most] = {};
#pragma unroll
    for (int c = 0; c < Most; ++c)
      if (c < from.width) item[c] = from.component[c][source];
#pragma unroll
    for (int c = 0; c < Most; ++c)
      if (c < from.width) to.component[c][to.offset(i)] = item[c];
  });
}

}  // namespace

template <class Word>
void convert(const Cuda& gpu, const Words<const Word>& from, const Words<Word>& to, const Index* order) {
  (from.width <= 4 ? move_items<4, Word> : move_items<copy_width, Word>)(gpu, from, to, order);
}

template void convert(const Cuda&, const Words<const std::uint8_t>&, const Words<std::uint8_t>&,
                      const Index*);
template void convert(const Cuda&, const Words<const std::uint16_t>&, const Words<std::uint16_t>&,
                      const Index*);
template void convert(const Cuda&, const Words<const std::uint32_t>&, const Words<std::uint32_t>&,
                      const Index*);
template void convert(const Cuda&, const Words<const std::uint64_t>&, const Words<std::uint64_t>&,
                      const Index*);

}  // namespace weft::detail
