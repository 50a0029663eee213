// A radix sort, highest digit first. After one pass the rest happens in the cache, and stops at the digits
// that tell the keys apart.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "exec/primitives.hpp"

namespace weft::detail {
namespace {

constexpr int widest_digit = 11;
constexpr std::size_t few = 24;
constexpr std::size_t many = std::size_t{1} << 15;

using Places = std::array<Index, 1 << widest_digit>;

template <class Key>
struct Pairs {
  Key* keys;
  Index* values;
  std::size_t size;

  Pairs part(std::size_t begin, std::size_t end) const { return {keys + begin, values + begin, end - begin}; }
  void copy_to(const Pairs& to) const {
    std::copy_n(keys, size, to.keys);
    std::copy_n(values, size, to.values);
  }
};

struct Digit {
  int shift;
  std::size_t count;

  /// The highest digit of `bits`.
  Digit(int bits, int width) : shift(std::max(bits - width, 0)), count(std::size_t{1} << (bits - shift)) {}
  std::size_t of(std::uint64_t key) const { return (key >> shift) & (count - 1); }
};

template <class Key>
void count_digits(const Pairs<Key> pairs, const Digit digit, Places& counts) {
  std::fill_n(counts.begin(), digit.count, 0);
  for (std::size_t i = 0; i < pairs.size; ++i) ++counts[digit.of(pairs.keys[i])];
}

/// Each of `places` moves from the start of its bucket to the end.
template <class Key>
void deal(const Pairs<Key> from, const Pairs<Key> to, const Digit digit, Places& places) {
  for (std::size_t i = 0; i < from.size; ++i) {
    const Key key = from.keys[i];
    const Index place = places[digit.of(key)]++;
    to.keys[place] = key;
    to.values[place] = from.values[i];
  }
}

template <class Key>
void insertion_sort(const Pairs<Key> pairs) {
  for (std::size_t i = 1; i < pairs.size; ++i) {
    const Key key = pairs.keys[i];
    if (key >= pairs.keys[i - 1]) continue;
    const Index value = pairs.values[i];
    std::size_t j = i;
    for (; j > 0 && key < pairs.keys[j - 1]; --j) {
      pairs.keys[j] = pairs.keys[j - 1];
      pairs.values[j] = pairs.values[j - 1];
    }
    pairs.keys[j] = key;
    pairs.values[j] = value;
  }
}

/// The keys differ only in their lowest `bits`. They move between `pairs` and `spare`, and end in `result`,
/// which is one of the two.
template <class Key>
void sort_into(const Pairs<Key> pairs, const Pairs<Key> spare, const Pairs<Key> result, int bits) {
  const auto finish = [&](const Pairs<Key>& from, std::size_t begin, std::size_t end) {
    if (from.keys != result.keys) from.part(begin, end).copy_to(result.part(begin, end));
    insertion_sort(result.part(begin, end));
  };
  if (pairs.size <= few || bits == 0) return finish(pairs, 0, pairs.size);
  const Digit digit(bits, std::min<int>(widest_digit, std::bit_width(pairs.size) + 1));
  Places places;
  count_digits(pairs, digit, places);
  Index next = 0;
  Index largest = 0;
  for (std::size_t d = 0; d < digit.count; ++d) {
    largest = std::max(largest, places[d]);
    next += std::exchange(places[d], next);
  }
  deal(pairs, spare, digit, places);
  std::size_t done = 0;
  for (std::size_t d = 0, begin = 0; largest > few && digit.shift > 0 && d < digit.count;
       begin = places[d++]) {
    if (places[d] - begin <= few) continue;
    finish(spare, done, begin);
    done = places[d];
    sort_into(spare.part(begin, done), pairs.part(begin, done), result.part(begin, done), digit.shift);
  }
  finish(spare, done, pairs.size);
}

template <class Key>
void sort_in_parallel(const Cpu& cpu, const Pairs<Key> pairs, const Pairs<Key> spare, int bits) {
  if (bits == 0) return;
  if (pairs.size <= many) return sort_into(pairs, spare, pairs, bits);
  const Digit digit(bits, std::clamp(bits - widest_digit, 8, widest_digit));
  const std::size_t grain = std::max(many, divide_up(pairs.size, 2 * cpu.threads()));
  std::vector<Places> places(divide_up(pairs.size, grain));
  cpu.for_ranges(pairs.size, grain, [&](std::size_t begin, std::size_t end) {
    count_digits(pairs.part(begin, end), digit, places[begin / grain]);
  });
  std::vector<Index> starts(digit.count + 1);
  for (std::size_t d = 0; d < digit.count; ++d) {
    starts[d + 1] = starts[d];
    for (Places& range : places) starts[d + 1] += std::exchange(range[d], starts[d + 1]);
  }
  cpu.for_ranges(pairs.size, grain, [&](std::size_t begin, std::size_t end) {
    deal(pairs.part(begin, end), spare, digit, places[begin / grain]);
  });

  const auto bucket = [&](const Pairs<Key>& of, std::size_t d) { return of.part(starts[d], starts[d + 1]); };
  cpu.for_ranges(digit.count, 4, [&](std::size_t d, std::size_t end) {
    for (; d < end; ++d)
      if (bucket(spare, d).size <= grain)
        sort_into(bucket(spare, d), bucket(pairs, d), bucket(pairs, d), digit.shift);
  });
  for (std::size_t d = 0; d < digit.count; ++d) {
    if (bucket(spare, d).size <= grain) continue;
    bucket(spare, d).copy_to(bucket(pairs, d));
    sort_in_parallel(cpu, bucket(pairs, d), bucket(spare, d), digit.shift);
  }
}

}  // namespace

template <class Key>
void sort_pairs(const Cpu& cpu, Buffer<Key>& keys, Buffer<Index>& values, int bits, Lifetime /*lifetime*/) {
  const Buffer<Key> spare_keys(cpu, keys.size());
  const Buffer<Index> spare_values(cpu, keys.size());
  sort_in_parallel<Key>(cpu, {keys.data(), values.data(), keys.size()},
                        {spare_keys.data(), spare_values.data(), keys.size()}, bits);
}

template void sort_pairs(const Cpu&, Buffer<std::uint32_t>&, Buffer<Index>&, int, Lifetime);
template void sort_pairs(const Cpu&, Buffer<std::uint64_t>&, Buffer<Index>&, int, Lifetime);

}  // namespace weft::detail
