#include "exec/own_ranges.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "exec/primitives.hpp"

namespace weft::detail {

void for_own_ranges(const Cpu& cpu, std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t begin, std::size_t end)>& body) {
  if (cpu.threads() > 1 && count > grain && count / cpu.threads() < 8 * grain) grain = divide_up(grain, 4);
  const std::size_t ranges = divide_up(count, grain);
  const std::size_t shares = std::min<std::size_t>(cpu.threads(), ranges);
  if (shares < 2) return cpu.for_ranges(count, grain, body);

  struct alignas(64) Taken {
    std::atomic<std::size_t> ranges = 0;
  };
  std::vector<Taken> taken(shares);
  cpu.for_ranges(cpu.threads(), 1, [&](std::size_t /*turn*/, std::size_t /*end*/) {
    for (std::size_t step = 0; step < shares; ++step) {
      const std::size_t share = (omp_get_thread_num() + step) % shares;
      const std::size_t first = share * ranges / shares;
      const std::size_t size = (share + 1) * ranges / shares - first;
      std::atomic<std::size_t>& next = taken[share].ranges;
      for (std::size_t i = next++; i < size; i = next++)
        body((first + i) * grain, std::min((first + i + 1) * grain, count));
    }
  });
}

}  // namespace weft::detail
