#pragma once

#include <weft/reorder/permutation.hpp>

namespace weft::detail {

/// A permutation of `count` items, where an empty one stands for the numbering as it is.
class Numbering {
 public:
  Numbering(const Permutation<Host>& order, std::size_t count)
      : new_of_old_(order.new_of_old().data()), old_of_new_(order.old_of_new().data()) {
    if (order.size() > 0) require_size("items in the order", order.size(), count);
  }

  bool is_as_it_is() const { return new_of_old_ == nullptr; }
  Index new_of(Index old) const { return new_of_old_ == nullptr ? old : new_of_old_[old]; }
  Index old_of(Index number) const { return old_of_new_ == nullptr ? number : old_of_new_[number]; }

 private:
  const Index* new_of_old_;
  const Index* old_of_new_;
};

}  // namespace weft::detail
