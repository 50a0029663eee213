#pragma once

// The first pass of `accumulate` on the CPU. The library moves the data; only the access to the caller's
// views and the loop over a batch of cells are compiled with the element function.

#include <weft/exec/cpu.hpp>
#include <weft/plan/cell_patches.hpp>
#include <weft/plan/inputs.hpp>
#include <weft/plan/outputs.hpp>

namespace weft::detail {

/// Records are padded to whole rows of four, which vector instructions can transpose. The first rows
/// of all entries stand together, then the second.
constexpr int padded_width(int width) { return (width + 3) / 4 * 4; }
constexpr int result_room(int width) { return width == 1 ? 1 : padded_width(width); }

/// In a batch, component c of corner k of the cell in `lane` is at `(k * width + c) * cell_batch + lane`, for
/// the padded width.
template <class T>
struct ErasedElement {
  using Evaluate = void(const void* work, std::size_t first_cell, Index count, const T* records, T* results);

  const void* work;
  int record_width;  // padded
  int result_width;
  void (*load)(const void* work, const Index* vertices, Index count, T* records);
  Evaluate* evaluate;
  Evaluate* evaluate_wide;  // with AVX2, and for whole batches only
  void (*store)(const void* work, const Patch& patch, const T* sums);
};

template <class T>
void write_shares(const Cpu& cpu, const CellPatches& plan, const ErasedElement<T>& element);

template <int Corners, class Results, class Element, class... Input>
struct BatchWork {
  using T = typename Results::Scalar;
  static constexpr int width = Results::width;
  using Inputs = InputList<0, Input...>;
  static constexpr int record_width = padded_width(Inputs::record_width > 0 ? Inputs::record_width : 1);
  using Record = Vec<T, record_width>;

  const CellPatches& plan;
  const Element& element;
  const Inputs& inputs;
  const Outputs<Results>& outputs;

  static void load(const void* work, const Index* vertices, Index count, T* __restrict records) {
    const Inputs inputs = static_cast<const BatchWork*>(work)->inputs;
    const std::size_t rows = static_cast<const BatchWork*>(work)->plan.most_entries;
    for (Index i = 0; i < count; ++i) {
      Record record{};
      inputs.load(vertices[i], record);
      WEFT_UNROLL
      for (int c = 0; c < record_width; ++c) records[(c / 4 * rows + i) * 4 + c % 4] = record[c];
    }
  }

  [[gnu::flatten]] static void store(const void* work, const Patch& patch, const T* __restrict sums) {
    const Outputs<Results> outputs = static_cast<const BatchWork*>(work)->outputs;
    const CellPatches plan = static_cast<const BatchWork*>(work)->plan;
    const SlotRun* runs = plan.runs + patch.first_entry;
    for (std::size_t i = 0, count = patch.entry_count; i < count; ++i) {
      const SlotRun run = runs[i];
      Vec<T, width> share;
      WEFT_UNROLL
      for (int c = 0; c < width; ++c) share[c] = sums[std::size_t{run.entry} * result_room(width) + c];
      outputs.store_share(run, plan.destination(patch.first_entry + i), share);
    }
  }

  [[gnu::flatten]] static void evaluate(const void* work, std::size_t first_cell, Index count,
                                        const T* __restrict records, T* __restrict results) {
    static_cast<const BatchWork*>(work)->run(std::index_sequence_for<Input...>{}, first_cell, count, records,
                                             results);
  }

#ifdef __x86_64__
  [[gnu::target("avx2")]]
#endif
  [[gnu::flatten]] static void evaluate_wide(const void* work, std::size_t first_cell, Index /*count*/,
                                             const T* __restrict records, T* __restrict results) {
    static_cast<const BatchWork*>(work)->run(std::index_sequence_for<Input...>{}, first_cell, cell_batch,
                                             records, results);
  }

  template <std::size_t... I>
  void run(std::index_sequence<I...> /*numbers*/, std::size_t first_cell, Index count, const T* records,
           T* results) const {
    [[maybe_unused]] const auto cell_at = [&](Index lane) { return plan.cell_at(first_cell + lane); };
    run_lanes(count, records, results, argument_for<cell_batch>(list_from<I>(inputs), count, cell_at)...);
  }

  template <class... Arguments>
  void run_lanes(std::size_t count, const T* records, T* results, const Arguments&... arguments) const {
    for (std::size_t lane = 0; lane < count; ++lane) {
      Vec<Record, Corners> corners;
      WEFT_UNROLL
      for (int k = 0; k < Corners; ++k) {
        WEFT_UNROLL
        for (int c = 0; c < record_width; ++c)
          corners[k][c] = records[std::size_t{cell_batch} * (k * record_width + c) + lane];
      }
      const Vec<ValueOf<T, width>, Corners> given = element(arguments.get(lane, corners)...);
      WEFT_UNROLL
      for (int k = 0; k < Corners; ++k) {
        WEFT_UNROLL
        for (int c = 0; c < width; ++c)
          results[std::size_t{cell_batch} * (k * result_room(width) + c) + lane] = component(given[k], c);
      }
    }
  }
};

template <int Corners, class Results, class Element, class... Input>
void write_shares(const Cpu& cpu, const CellPatches& plan, const Element& element,
                  const InputList<0, Input...>& inputs, const Outputs<Results>& outputs) {
  using Work = BatchWork<Corners, Results, Element, Input...>;
  const Work work{plan, element, inputs, outputs};
  write_shares<typename Results::Scalar>(
      cpu, plan,
      {&work, Work::record_width, Work::width, Work::load, Work::evaluate, Work::evaluate_wide, Work::store});
}

}  // namespace weft::detail
