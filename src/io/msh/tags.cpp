#include "io/msh/tags.hpp"

#include <algorithm>

namespace weft::io {
namespace {

bool are_consecutive(const Tags& tags) {
  std::uint64_t differences = 0;
  for (std::size_t i = 0; i < tags.size(); ++i) differences |= tags[i] ^ (tags[0] + i);
  return differences == 0;
}

}  // namespace

bool count_from_one(const Tags& tags) { return tags.empty() || (tags[0] == 1 && are_consecutive(tags)); }

TagIndex::TagIndex(const Tags& tags) : size_(tags.size()) {
  if (tags.empty()) return;
  if (are_consecutive(tags)) {
    lowest_ = tags[0];
    in_order_ = size_;
    return;
  }
  const auto [lowest, highest] = std::ranges::minmax(tags);
  lowest_ = lowest;
  if ((highest - lowest) / 16 < size_) {
    table_.assign(highest - lowest + 1, no_row);
    for (Index i = 0; i < size_; ++i)
      if (std::exchange(table_[tags[i] - lowest], i) != no_row) repeated_ = tags[i];
    return;
  }
  for (Index i = 0; i < size_; ++i) sorted_.emplace_back(tags[i], i);
  std::ranges::sort(sorted_);
  const auto twin = std::ranges::adjacent_find(sorted_, {}, [](const auto& entry) { return entry.first; });
  if (twin != sorted_.end()) repeated_ = twin->first;
}

Index TagIndex::search(std::uint64_t tag) const {
  const auto found = std::ranges::lower_bound(sorted_, std::pair(tag, Index{0}));
  return found != sorted_.end() && found->first == tag ? found->second : no_row;
}

}  // namespace weft::io
