#include <algorithm>
#include <weft/mesh/extents.hpp>

namespace weft {

void Extents::add(std::size_t count, std::size_t length) {
  if (count == 0) return;
  if (uniform() && size_ > 0 && length != longest_) {
    offsets_.resize(size_ + 1);
    for (std::size_t row = 0; row <= size_; ++row) offsets_[row] = row * longest_;
  }
  if (!uniform()) {
    std::uint64_t end = offsets_.back();
    offsets_.resize(size_ + count + 1);
    for (std::size_t row = 1; row <= count; ++row) offsets_[size_ + row] = end += length;
  }
  size_ += count;
  longest_ = std::max(longest_, length);
}

void Extents::append(const Extents& more) {
  if (more.uniform())
    add(more.size(), more.longest());
  else
    for (std::size_t row = 0, count = more.size(); row < count; ++row) add(1, more.length(row));
}

void Extents::clear() {
  size_ = longest_ = 0;
  offsets_.clear();
}

}  // namespace weft
