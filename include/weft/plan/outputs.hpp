#pragma once

// Where the sums of `accumulate` go.

#include <weft/core/unroll.hpp>
#include <weft/core/vec.hpp>
#include <weft/plan/cell_patches.hpp>

namespace weft {

/// Whether sums replace the values in the output, or are added to them.
enum class Write { set, add };

namespace detail {

template <class Results>
struct Outputs {
  using Scalar = typename Results::Scalar;
  static constexpr int width = Results::width;
  using Share = Vec<Scalar, width>;

  Results results;
  Write write;
  Share* parts;

  /// No other patch reads the vertex of a whole share, so the results may be an input.
  WEFT_HD void store_share(SlotRun run, Index destination, const Share& share) const {
    if (run.is_whole)
      store_sum(destination, share);
    else
      parts[destination] = share;
  }

  WEFT_HD void store_sum(Index vertex, const Share& sum) const {
    results.store(vertex, write == Write::add ? results.load(vertex) + sum : sum);
  }
};

/// The second pass, for one vertex on a seam.
template <class Results>
struct AddParts {
  using Share = typename Outputs<Results>::Share;
  CellPatches plan;
  Outputs<Results> outputs;

  WEFT_HD void operator()(std::size_t seam) const {
    const Index vertex = plan.seam_vertex(seam);
    const Index* number = plan.seam_parts + plan.part_starts[seam];
    const Index count = plan.part_starts[seam + 1] - plan.part_starts[seam];
    const Share* parts = outputs.parts;
    // Few vertices have more than these. With no branch between them, their loads overlap.
    const Share none{};
    Share sum{};
    WEFT_UNROLL
    for (Index j = 0; j < early_parts; ++j) {
#ifdef __CUDA_ARCH__
      sum = sum + (j < count ? Share(parts[number[j]]) : Share(none));
#else
      const Share* const either[] = {&none, parts + number[j]};
      sum = sum + *either[j < count];
#endif
    }
    for (Index j = early_parts; j < count; ++j) sum = sum + parts[number[j]];
    outputs.store_sum(vertex, sum);
  }
};

}  // namespace detail
}  // namespace weft
