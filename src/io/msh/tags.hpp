#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <weft/mesh/attribute.hpp>

namespace weft::io {

using Tags = HostVector<std::uint64_t>;

bool count_from_one(const Tags& tags);

/// Finds the position of a tag. Its memory depends on how many there are, and not on how large.
class TagIndex {
 public:
  TagIndex() = default;
  explicit TagIndex(const Tags& tags);

  std::size_t size() const { return size_; }
  std::optional<std::uint64_t> repeated_tag() const { return repeated_; }

  /// `no_row` if there is no such tag.
  Index find(std::uint64_t tag) const {
    const std::uint64_t offset = tag - lowest_;
    if (offset < in_order_) [[likely]]
      return static_cast<Index>(offset);
    return offset < table_.size() ? table_[offset] : search(tag);
  }

 private:
  Index search(std::uint64_t tag) const;

  std::size_t size_ = 0;
  std::uint64_t lowest_ = 0;
  std::optional<std::uint64_t> repeated_;
  // One of these three is in use.
  std::size_t in_order_ = 0;
  HostVector<Index> table_;
  std::vector<std::pair<std::uint64_t, Index>> sorted_;
};

}  // namespace weft::io
