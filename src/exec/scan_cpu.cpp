#include <numeric>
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

}  // namespace weft::detail
