#include "reorder/make_permutation.hpp"

namespace weft {
namespace {

template <class Exec, class From>
Permutation<typename Exec::Space> transfer(const Cuda& link, const Exec& target,
                                           const Permutation<From>& permutation) {
  detail::Buffer<Index> old_of_new(target, permutation.size(), detail::Lifetime::result);
  link.copy_bytes(old_of_new.data(), permutation.old_of_new().data(), permutation.size() * sizeof(Index));
  link.synchronize();
  return detail::with_inverse(target, std::move(old_of_new));
}

}  // namespace

Permutation<Device> to_device(const Cuda& gpu, const Permutation<Host>& permutation) {
  return transfer(gpu, gpu, permutation);
}
Permutation<Host> to_host(const Cuda& gpu, const Permutation<Device>& permutation) {
  return transfer(gpu, Cpu(), permutation);
}

}  // namespace weft
