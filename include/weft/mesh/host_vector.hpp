#pragma once

#include <cstddef>
#include <new>
#include <vector>
#include <weft/exec/host_memory.hpp>

namespace weft {
namespace detail {

template <class T>
struct HostAllocator {
  using value_type = T;

  HostAllocator() = default;
  template <class U>
  HostAllocator(const HostAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_host(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) { free_host(memory); }
  void construct(T* place) { ::new (place) T; }
  bool operator==(const HostAllocator&) const = default;
};

}  // namespace detail

/// A std::vector for large arrays: on huge pages, and `resize(n)` leaves the new numbers uninitialised.
template <class T>
using HostVector = std::vector<T, detail::HostAllocator<T>>;

}  // namespace weft
