#include "reorder/make_permutation.hpp"

namespace weft::detail {

Permutation<Host> grouped(const Cpu& cpu, const Permutation<Host>& order, const Index* groups,
                          Index highest) {
  const auto group = [=, old = order.old_of_new().data()](std::size_t i) { return groups[old[i]]; };
  return compose(cpu, order,
                 sorted_by(cpu, Buffer<Index>(cpu, order.size()), std::bit_width(highest), group));
}

}  // namespace weft::detail
