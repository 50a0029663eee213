#pragma once

#include <cstddef>
#include <weft/core/buffer.hpp>
#include <weft/core/config.hpp>

namespace weft {

/// Runs work on the host's threads. Calls return when the work is done. Cheap to copy, and safe to share.
class Cpu {
 public:
  using Space = Host;

  /// With 0 threads, OpenMP decides: every core, or OMP_NUM_THREADS. Results never depend on the count.
  /// Throws ArgumentError for a count below 0 or above 4096.
  explicit Cpu(int threads = 0);

  int threads() const { return threads_; }
  void synchronize() const {}

  /// Calls `body(begin, end)` for [0, grain), [grain, 2 × grain) and so on up to `count`, in parallel.
  /// Ranges start in ascending order. If bodies throw, the exception of the lowest range is rethrown.
  template <class Body>
  void for_ranges(std::size_t count, std::size_t grain, const Body& body) const {
    run_ranges(count, grain, &body, [](const void* erased, std::size_t begin, std::size_t end) {
      (*static_cast<const Body*>(erased))(begin, end);
    });
  }

  static detail::Memory allocate(std::size_t bytes, detail::Lifetime lifetime);
  /// The two ranges do not overlap.
  void copy_bytes(void* to, const void* from, std::size_t bytes) const;

 private:
  using RangeCall = void (*)(const void* body, std::size_t begin, std::size_t end);
  void run_ranges(std::size_t count, std::size_t grain, const void* body, RangeCall call) const;

  int threads_;
};

/// Calls `body(i)` for each i below `count`, in parallel and in no set order. Exceptions are as for
/// `Cpu::for_ranges`.
template <class Body>
void for_each(const Cpu& cpu, std::size_t count, const Body& body) {
  cpu.for_ranges(count, 16384, [&body](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

}  // namespace weft
