#include <algorithm>
#include <array>
#include <numeric>
#include <weft/plan/shares_cpu.hpp>

#include "exec/lane_access.hpp"
#include "exec/own_ranges.hpp"
#include "exec/primitives.hpp"

namespace weft::detail {
namespace {

/// One thread's memory, and the steps that it takes for each patch. It needs no slots: adding the corners in
/// turn is the order of the slots.
template <class T>
class PatchWorker {
  using Row = Lanes<T, 4 * sizeof(T)>;

 public:
  PatchWorker(const Cpu& cpu, const CellPatches& plan, const ErasedElement<T>& element)
      : plan_(plan),
        element_(element),
        sum_width_(result_room(element.result_width)),
        sizes_{std::size_t{plan.most_entries} * element.record_width, plan.most_entries * sum_width_,
               std::size_t{cell_batch} * plan.corners * element.record_width,
               cell_batch * sum_width_ * plan.corners, std::size_t{4} * cell_batch * plan.corners},
        memory_(cpu, std::reduce(sizes_.begin(), sizes_.end())) {
    std::fill_n(results_, sizes_[3], 0);  // whole vectors are moved, padding too
  }

  template <class Number>
  void run(const Patch& patch) const {
    element_.load(element_.work, plan_.entry_vertices + patch.first_entry, patch.entry_count, entries_);
    std::fill_n(sums_, patch.entry_count * sum_width_, 0);
    for (Index first = 0; first < patch.cell_count; first += cell_batch) {
      const Index count = std::min(cell_batch, patch.cell_count - first);
      const PatchCorner* corners = plan_.patch_corners + (patch.first_cell + first) * plan_.corners;
      const bool is_wide = sizeof(Number) == 32 && count == cell_batch;
      gather<Number>(corners);
      (is_wide ? element_.evaluate_wide : element_.evaluate)(element_.work, patch.first_cell + first, count,
                                                             records_, results_);
      if (sum_width_ == 1)
        add<T>(corners, count, results_, sums_);
      else
        add_rows<Number>(corners, count);
    }
    element_.store(element_.work, patch, sums_);
  }

 private:
  template <class Number>
  void gather(const PatchCorner* corners) const {
    T* to = records_;
    for (int k = 0; k < plan_.corners; ++k, corners += cell_batch) {
      prefetch(corners + 8 * cell_batch * plan_.corners);
      prefetch(corners + 8 * cell_batch * plan_.corners + cell_batch / 2);
      for (std::size_t c = 0; c < static_cast<std::size_t>(element_.record_width);
           c += 4, to += 4 * cell_batch) {
        const T* rows = entries_ + c * plan_.most_entries;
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

  template <class Number>
  void add_rows(const PatchCorner* corners, Index count) const {
    for (std::size_t c = 0; c < sum_width_; c += 4) {
      T* row = rows_;
      for (int k = 0; k < plan_.corners; ++k) {
        const T* from = results_ + (k * sum_width_ + c) * cell_batch;
        for (Index first = 0; first < cell_batch; first += lane_count<Number>) {
          const auto column = [&](Index i) { return load_vector<Number>(from + i * cell_batch + first); };
          const auto records = Records<Number>::of({column(0), column(1), column(2), column(3)});
          WEFT_UNROLL
          for (int lane = 0; lane < lane_count<Number>; ++lane, row += 4)
            store_vector(row, records.record(lane));
        }
      }
      add<Row>(corners, count, rows_, sums_ + c);
    }
  }

  /// `Value` is a number, or a row of four.
  template <class Value>
  void add(const PatchCorner* corners, Index count, const T* values, T* sums) const {
    constexpr std::size_t size = std::is_same_v<Value, T> ? 1 : 4;
    const std::size_t stride = size == 1 ? 1 : sum_width_;
    const auto add_cells = [&](auto arity) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        for (std::size_t k = 0; k < arity; ++k) {
          T* sum = sums + corners[k * cell_batch + lane].entry * stride;
          const T* value = values + (k * cell_batch + lane) * size;
          if constexpr (size == 1)
            *sum += *value;
          else
            store_vector(sum, load_vector<Row>(sum) + load_vector<Row>(value));
        }
      }
    };
    if (plan_.corners == 3) return add_cells(std::integral_constant<std::size_t, 3>{});
    if (plan_.corners == 4) return add_cells(std::integral_constant<std::size_t, 4>{});
    add_cells(static_cast<std::size_t>(plan_.corners));
  }

  const CellPatches plan_;
  const ErasedElement<T> element_;
  const std::size_t sum_width_;
  const std::array<std::size_t, 5> sizes_;
  const Buffer<T> memory_;  // for all of these, since a small mesh is done in the time of a few allocations
  T* const entries_ = memory_.data();
  T* const sums_ = entries_ + sizes_[0];
  T* const records_ = sums_ + sizes_[1];
  T* const results_ = records_ + sizes_[2];
  T* const rows_ = results_ + sizes_[3];
};

}  // namespace

template <class T>
void write_shares(const Cpu& cpu, const CellPatches& plan, const ErasedElement<T>& element) {
  const std::size_t grain =
      std::clamp<std::size_t>(plan.count / cpu.threads(), 4, 64);  // each range allocates
  for_own_ranges(cpu, plan.count, grain, [&](std::size_t begin, std::size_t end) {
    const PatchWorker<T> worker(cpu, plan, element);
    with_simd([&](auto bytes) {
      for (std::size_t patch = begin; patch < end; ++patch)
        worker.template run<Lanes<T, bytes>>(plan.patch(patch));
    });
  });
}

template void write_shares(const Cpu&, const CellPatches&, const ErasedElement<float>&);
template void write_shares(const Cpu&, const CellPatches&, const ErasedElement<double>&);

}  // namespace weft::detail
