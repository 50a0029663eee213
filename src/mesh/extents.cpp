#include <weft/mesh/extents.hpp>

#include "mesh/append.hpp"

namespace weft {

void Extents::store_offsets() {
  if (!uniform()) return;
  offsets_.resize(size_ + 1);
  for (std::size_t row = 0; row <= size_; ++row) offsets_[row] = row * longest_;
}

void Extents::add(std::size_t count, std::size_t length) {
  if (count == 0) return;
  if (size_ > 0 && length != longest_) store_offsets();
  if (!uniform()) {
    std::uint64_t end = offsets_.back();
    offsets_.resize(size_ + count + 1);
    for (std::size_t row = 1; row <= count; ++row) offsets_[size_ + row] = end += length;
  }
  size_ += count;
  longest_ = std::max(longest_, length);
}

void Extents::append(const Extents& more, std::size_t parts_left) {
  if (more.uniform()) return add(more.size(), more.longest());
  store_offsets();
  const std::size_t count = more.size(), before = total();
  detail::make_room(offsets_, count, parts_left);
  offsets_.resize(size_ + count + 1);
  for (std::size_t row = 1; row <= count; ++row) offsets_[size_ + row] = before + more.offsets_[row];
  size_ += count;
  longest_ = std::max(longest_, more.longest());
}

void Extents::clear() {
  size_ = longest_ = 0;
  offsets_.clear();
}

}  // namespace weft
