#include <algorithm>
#include <cstring>
#include <weft/plan/shares_cpu.hpp>

#include "exec/lane_access.hpp"
#include "exec/primitives.hpp"

namespace weft::detail {
namespace {

/// One thread's memory, and the steps that it takes for each patch.
template <class T>
class PatchWorker {
 public:
  PatchWorker(const Cpu& cpu, const CellPatches& plan, const ErasedElement<T>& element)
      : plan_(plan),
        element_(element),
        entries_(cpu, std::size_t{plan.most_entries} * element.record_width),
        slots_(cpu, std::size_t{plan.most_slots} * element.result_width),
        records_(cpu, std::size_t{cell_batch} * plan.corners * element.record_width),
        results_(cpu, std::size_t{cell_batch} * plan.corners * element.result_width) {
    // Whole vectors and batches are moved, padding too.
    std::fill_n(slots_.data(), slots_.size(), 0);
    std::fill_n(results_.data(), results_.size(), 0);
  }

  template <class Number>
  void run(const Patch& patch, T* shares) const {
    element_.load(element_.work, plan_.entry_vertices + patch.first_entry, patch.entry_count,
                  entries_.data());
    for (Index first = 0; first < patch.cell_count; first += cell_batch) {
      const Index count = std::min(cell_batch, patch.cell_count - first);
      const PatchCorner* corners = plan_.patch_corners + (patch.first_cell + first) * plan_.corners;
      const bool is_wide = sizeof(Number) == 32 && count == cell_batch;
      gather<Number>(corners);
      (is_wide ? element_.evaluate_wide : element_.evaluate)(element_.work, patch.first_cell + first, count,
                                                             records_.data(), results_.data());
      scatter(corners);
    }
    for (Index first = 0; first < patch.entry_count; first += lane_count<Number>) {
      const std::size_t share = patch.first_entry + first;
      sum_runs<Number>(plan_.runs + share, std::min<Index>(lane_count<Number>, patch.entry_count - first),
                       shares + share * element_.result_width);
    }
  }

 private:
  template <class Number>
  void gather(const PatchCorner* corners) const {
    T* to = records_.data();
    for (int k = 0; k < plan_.corners; ++k, corners += cell_batch) {
      prefetch(corners + 8 * cell_batch * plan_.corners);
      prefetch(corners + 8 * cell_batch * plan_.corners + cell_batch / 2);
      for (std::size_t c = 0; c < static_cast<std::size_t>(element_.record_width);
           c += 4, to += 4 * cell_batch) {
        const T* rows = entries_.data() + c * plan_.most_entries;
        WEFT_UNROLL
        for (Index first = 0; first < cell_batch; first += lane_count<Number>) {
          const auto row = [&](int lane) { return rows + std::size_t{4} * corners[first + lane].entry; };
          const Vec<Number, 4> columns = Records<Number>::at(row).columns();
          WEFT_UNROLL
          for (std::size_t i = 0; i < 4; ++i) store_vector(to + i * cell_batch + first, columns[i]);
        }
      }
    }
  }

  void scatter(const PatchCorner* corners) const {
    const T* from = results_.data();
    for (int k = 0; k < plan_.corners; ++k, corners += cell_batch) {
      T* to = slots_.data();
      for (int c = 0; c < element_.result_width; ++c, from += cell_batch, to += plan_.most_slots) {
        WEFT_UNROLL
        for (Index lane = 0; lane < cell_batch; ++lane)
          std::memcpy(to + corners[lane].slot, from + lane, sizeof(T));
      }
    }
  }

  /// The slots of neighbouring runs lie side by side, and the first run is the longest.
  template <class Number>
  void sum_runs(const SlotRun* runs, Index count, T* shares) const {
    const std::size_t width = element_.result_width;
    Number lengths;
    for (int lane = 0; lane < lane_count<Number>; ++lane) lengths[lane] = runs[lane].length;
    for (std::size_t c = 0; c < width; ++c) {
      const T* row = slots_.data() + c * plan_.most_slots + runs[0].first;
      Number sum{};
      Number left = lengths;
      for (Index j = 0; j < runs[0].length; ++j, row += slot_step, left -= 1)
        sum += left > 0 ? load_vector<Number>(row) : Number{};
      if (width == 1 && count == lane_count<Number>)
        store_vector(shares, sum);
      else
        for (Index lane = 0; lane < count; ++lane) shares[lane * width + c] = sum[lane];
    }
  }

  const CellPatches plan_;
  const ErasedElement<T> element_;
  Buffer<T> entries_;
  Buffer<T> slots_;
  Buffer<T> records_;
  Buffer<T> results_;
};

}  // namespace

template <class T>
void write_shares(const Cpu& cpu, const CellPatches& plan, const ErasedElement<T>& element, T* shares) {
  const std::size_t grain = std::clamp<std::size_t>(plan.count / (4 * cpu.threads()), 4, 64);
  cpu.for_ranges(plan.count, grain, [&](std::size_t begin, std::size_t end) {
    const PatchWorker<T> worker(cpu, plan, element);
    with_simd([&](auto bytes) {
      for (std::size_t patch = begin; patch < end; ++patch)
        worker.template run<Lanes<T, bytes>>(plan.patch(patch), shares);
    });
  });
}

template void write_shares(const Cpu&, const CellPatches&, const ErasedElement<float>&, float*);
template void write_shares(const Cpu&, const CellPatches&, const ErasedElement<double>&, double*);

}  // namespace weft::detail
