#pragma once

#include <cstddef>
#include <functional>
#include <weft/exec/cpu.hpp>

namespace weft::detail {

/// `Cpu::for_ranges` in no set order, for kernels that are called again and again. A thread takes the same
/// ranges each time, and finds them in its own cache. Once it is done, it helps the others. Where there are
/// too few to share evenly, they are a quarter of `grain`.
void for_own_ranges(const Cpu& cpu, std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t begin, std::size_t end)>& body);

}  // namespace weft::detail
