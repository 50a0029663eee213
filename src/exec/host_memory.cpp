#include <sys/mman.h>

#include <cstdlib>
#include <new>
#include <weft/exec/host_memory.hpp>

namespace weft::detail {

void* allocate_host(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const bool large = bytes >= 2 * huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, large ? huge_page : 64, bytes) != 0) throw std::bad_alloc();
  // Faulting in small pages costs more than most kernels. The advice may be refused, which is harmless.
  if (large) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void free_host(void* memory) noexcept { std::free(memory); }

}  // namespace weft::detail
