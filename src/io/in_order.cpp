#include "io/in_order.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

namespace weft::io {
namespace {

template <class Step>
std::exception_ptr failure_of(const Step& step) {
  try {
    step();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

void run_in_order(const Cpu& cpu, std::size_t pieces, std::size_t slots, const SlotStep& make,
                  const SlotStep& take) {
  struct Outcome {
    bool ready = false;
    std::exception_ptr failure;
  };
  std::vector<Outcome> outcomes(slots);
  std::size_t taken = 0;
  std::exception_ptr failure;
  std::mutex mutex;
  std::condition_variable slot_freed;

  cpu.for_ranges(pieces, 1, [&](std::size_t piece, std::size_t /*end*/) {
    std::unique_lock lock(mutex);
    slot_freed.wait(lock, [&] { return failure || piece < taken + slots; });
    if (failure) return;
    lock.unlock();
    const std::exception_ptr make_failure = failure_of([&] { make(piece, piece % slots); });
    lock.lock();
    outcomes[piece % slots] = {true, make_failure};

    // No thread waits for its turn: whoever completes the next piece takes it, and all that are ready after
    // it.
    while (!failure && outcomes[taken % slots].ready) {
      const std::size_t next = taken;
      Outcome outcome = std::exchange(outcomes[next % slots], {});
      lock.unlock();
      if (!outcome.failure) outcome.failure = failure_of([&] { take(next, next % slots); });
      lock.lock();
      failure = outcome.failure;
      ++taken;
      slot_freed.notify_all();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace weft::io
