#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "exec/primitives.hpp"

namespace weft::detail {

void exclusive_scan(const Cpu& cpu, Index* values, std::size_t count) {
  constexpr std::size_t grain = std::size_t{1} << 17;
  std::vector<Index> before(divide_up(count, grain));
  cpu.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    before[begin / grain] = std::reduce(values + begin, values + end);
  });
  std::exclusive_scan(before.begin(), before.end(), before.begin(), Index{0});
  cpu.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    std::exclusive_scan(values + begin, values + end, values + begin, before[begin / grain]);
  });
}

// A radix sort, lowest digit first.
void sort_pairs(const Cpu& cpu, Buffer<std::uint64_t>& keys, Buffer<Index>& values, int bits) {
  const std::size_t count = keys.size();
  const int widest_digit = count < 4096 ? 8 : 11;
  const int passes = static_cast<int>(divide_up(bits, widest_digit));
  const std::size_t grain = std::max<std::size_t>(1 << 16, divide_up(count, 4 * cpu.threads()));
  const std::size_t ranges = divide_up(count, grain);
  Buffer<std::uint64_t> moved_keys(cpu, count);
  Buffer<Index> moved_values(cpu, count);

  for (int pass = 0; pass < passes; ++pass) {
    const int shift = bits * pass / passes;
    const std::size_t digits = std::size_t{1} << (bits * (pass + 1) / passes - shift);
    const auto digit = [=](std::uint64_t key) { return (key >> shift) & (digits - 1); };
    std::vector<Index> places(ranges * digits);
    cpu.for_ranges(count, grain, [&, from = keys.data()](std::size_t begin, std::size_t end) {
      Index* counts = &places[begin / grain * digits];
      for (std::size_t i = begin; i < end; ++i) ++counts[digit(from[i])];
    });
    Index next = 0;
    for (std::size_t d = 0; d < digits; ++d)
      for (std::size_t range = 0; range < ranges; ++range)
        next += std::exchange(places[range * digits + d], next);
    cpu.for_ranges(count, grain, [&, from = keys.data()](std::size_t begin, std::size_t end) {
      Index* next_place = &places[begin / grain * digits];
      for (std::size_t i = begin; i < end; ++i) {
        const Index place = next_place[digit(from[i])]++;
        moved_keys.data()[place] = from[i];
        moved_values.data()[place] = values.data()[i];
      }
    });
    std::swap(keys, moved_keys);
    std::swap(values, moved_values);
  }
}

}  // namespace weft::detail
