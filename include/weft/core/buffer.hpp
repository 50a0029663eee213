#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <utility>
#include <weft/core/error.hpp>

namespace weft::detail {

struct Release {
  void (*function)(void* memory, void* context) = nullptr;
  void* context = nullptr;
  void operator()(void* memory) const { function(memory, context); }
};

/// Memory from an executor, with the way to give it back.
using Memory = std::unique_ptr<void, Release>;

enum class Lifetime {
  lasting,  ///< Plain memory, which other libraries and processes can use.
  result,   ///< Quicker to get. It may outlive its executor's stream.
  scratch,  ///< Quicker to drop too, but only in the order of its executor's stream.
};

/// Uninitialised values in an executor's memory.
template <class T>
class Buffer {
 public:
  Buffer() = default;

  template <class Exec>
  Buffer(const Exec& exec, std::size_t size, Lifetime lifetime = Lifetime::scratch) : size_(size) {
    require_at_most("values in one allocation", size, std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T));
    if (size > 0) memory_ = exec.allocate(size * sizeof(T), lifetime);
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t size() const { return memory_ ? size_ : 0; }

 private:
  Memory memory_;
  std::size_t size_ = 0;
};

}  // namespace weft::detail
