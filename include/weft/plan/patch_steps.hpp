#pragma once

// What one GPU thread does between the barriers of `accumulate`. It is plain C++, so tests run it on the CPU.

#include <weft/plan/cell_patches.hpp>
#include <weft/plan/inputs.hpp>
#include <weft/plan/outputs.hpp>

// Not WEFT_HD: nvcc would only warn of an element function that cannot run on the device.
#ifdef __CUDACC__
#define WEFT_STEP __device__
#else
#define WEFT_STEP
#endif

namespace weft::detail {

/// As many scalars of an item of `N` as one aligned load can take.
template <class T, int N>
struct Piece {
  static constexpr std::size_t bytes = item_alignment<AlignedAoS, T, N>();
  static constexpr int width = bytes / sizeof(T);
  struct alignas(bytes) Type {
    T scalars[width];
  };
};

/// Items whose first pieces stand together, then their second, and so on. That spreads them over the banks of
/// shared memory at any width.
template <class T, int N>
class Planes {
  using Part = typename Piece<T, N>::Type;
  static constexpr int width = Piece<T, N>::width;

 public:
  WEFT_STEP Planes(void* memory, Index size) : parts_(static_cast<Part*>(memory)), size_(size) {}

  WEFT_STEP void* end() const { return parts_ + N / width * size_; }
  WEFT_STEP Vec<T, N> load(Index i) const {
    Vec<T, N> item;
    for (int plane = 0; plane < N / width; ++plane) {
      const Part part = parts_[plane * size_ + i];
      for (int c = 0; c < width; ++c) item[plane * width + c] = part.scalars[c];
    }
    return item;
  }
  template <class Value>
  WEFT_STEP void store(Index i, const Value& value) const {
    for (int plane = 0; plane < N / width; ++plane) {
      Part part;
      for (int c = 0; c < width; ++c) part.scalars[c] = component(value, plane * width + c);
      parts_[plane * size_ + i] = part;
    }
  }

 private:
  Part* parts_;
  Index size_;
};

template <int Corners, class Results, class Element, class... Input>
struct PatchSteps {
  using T = typename Results::Scalar;
  using Inputs = InputList<0, Input...>;
  static constexpr int corners = Corners;
  static constexpr int record_width = Inputs::record_width > 0 ? Inputs::record_width : 1;
  using Record = Vec<T, record_width>;
  using Share = Vec<T, Results::width>;

  struct Memory {
    Planes<T, record_width> entries;
    Planes<T, Results::width> slots;
  };

  CellPatches plan;
  Element element;
  Inputs inputs;
  Outputs<Results> outputs;

  WEFT_HD std::size_t bytes_per_patch() const {
    return plan.most_entries * sizeof(Record) + plan.most_slots * sizeof(Share);
  }
  WEFT_STEP Memory divide(void* bytes) const {
    const Planes<T, record_width> entries(bytes, plan.most_entries);
    return {entries, {entries.end(), plan.most_slots}};
  }

  WEFT_STEP Record record_of(Index vertex) const {
    Record record{};
    inputs.load(vertex, record);
    return record;
  }

  WEFT_STEP void run_cell(const Memory& memory, std::size_t place,
                          const Vec<PatchCorner, Corners>& cell) const {
    Vec<Record, Corners> records;
    WEFT_UNROLL
    for (int k = 0; k < Corners; ++k) records[k] = memory.entries.load(cell[k].entry);
    const auto given = call(std::index_sequence_for<Input...>{}, place, records);
    WEFT_UNROLL
    for (int k = 0; k < Corners; ++k) memory.slots.store(cell[k].slot, given[k]);
  }

  WEFT_STEP void write_share(const Memory& memory, SlotRun run, Index destination) const {
    Share sum{};
    for (Index j = 0; j < run.length; ++j) sum = sum + memory.slots.load(run.first + j * slot_step);
    outputs.store_share(run, destination, sum);
  }

 private:
  struct CellAt {
    const CellPatches& plan;
    std::size_t place;
    WEFT_HD Index operator()(Index /*lane*/) const { return plan.cell_at(place); }
  };

  template <std::size_t... I>
  WEFT_STEP Vec<ValueOf<T, Results::width>, Corners> call(
      std::index_sequence<I...> /*numbers*/, [[maybe_unused]] std::size_t place,
      [[maybe_unused]] const Vec<Record, Corners>& records) const {
    return element(argument_for<1>(list_from<I>(inputs), 1, CellAt{plan, place}).get(0, records)...);
  }
};

}  // namespace weft::detail
