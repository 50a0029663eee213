#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <weft/mesh/host_vector.hpp>

namespace weft {

/// Divides an array into consecutive rows. While all have one length, no offsets are stored.
class Extents {
 public:
  Extents() = default;
  Extents(std::size_t count, std::size_t length) { add(count, length); }

  std::size_t size() const { return size_; }
  std::size_t total() const { return start(size_); }
  std::size_t longest() const { return longest_; }
  bool uniform() const { return offsets_.empty(); }
  std::size_t start(std::size_t row) const { return uniform() ? row * longest_ : offsets_[row]; }
  std::size_t length(std::size_t row) const { return start(row + 1) - start(row); }

  /// The start of each row, then the total. Empty if `uniform()`.
  std::span<const std::uint64_t> offsets() const { return offsets_; }

  void add(std::size_t length) {
    if (uniform() && length != longest_) return add(1, length);
    if (!uniform()) offsets_.push_back(offsets_.back() + length);
    longest_ = std::max(longest_, length);
    ++size_;
  }
  void add(std::size_t count, std::size_t length);
  /// `parts_left` is a hint: how many such parts are to come, with this one.
  void append(const Extents& more, std::size_t parts_left = 1);
  void clear();

  bool operator==(const Extents&) const = default;

 private:
  void store_offsets();

  std::size_t size_ = 0;
  std::size_t longest_ = 0;
  HostVector<std::uint64_t> offsets_;
};

}  // namespace weft
