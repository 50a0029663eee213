#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>
#include <weft/core/config.hpp>

namespace weft::detail {

/// A hash table that keeps its memory when it is cleared, where std::unordered_map allocates for each key.
template <class Value>
class KeyTable {
 public:
  struct Entry {
    std::uint64_t key;
    Value value;
  };

  /// A new key gets `Value{}`. The reference lasts until the next call.
  Value& operator[](std::uint64_t key) {
    if (count_ == entries_.size()) grow();
    Index& slot = slot_of(key);
    if (slot == 0) {
      entries_[count_] = {key, {}};
      slot = ++count_;
    }
    return entries_[slot - 1].value;
  }

  std::span<const Entry> entries() const { return {entries_.data(), count_}; }

  void clear() {
    std::ranges::fill(slots_, 0);
    count_ = 0;
  }

 private:
  Index& slot_of(std::uint64_t key) {
    std::size_t place = key * 0x9E3779B97F4A7C15 >> std::countl_zero(slots_.size() - 1);
    while (slots_[place] != 0 && entries_[slots_[place] - 1].key != key)
      place = (place + 1) & (slots_.size() - 1);
    return slots_[place];
  }

  [[gnu::noinline]] void grow() {
    entries_.resize(std::max<std::size_t>(256, 2 * count_));
    slots_.assign(4 * entries_.size(), 0);
    for (std::size_t i = 0; i < count_; ++i) slot_of(entries_[i].key) = i + 1;
  }

  std::vector<Entry> entries_;
  std::vector<Index> slots_;  // each 0, or one more than the number of an entry
  std::size_t count_ = 0;
};

}  // namespace weft::detail
