#include <algorithm>
#include <bit>
#include <weft/plan/cell_plan.hpp>
#include <weft/reorder/curves.hpp>
#include <weft/topology/centres.hpp>

#include "math/number.hpp"
#include "plan/patch_lists.hpp"
#include "plan/seams.hpp"

namespace weft::detail {
namespace {

constexpr Index corners_per_patch = 4096;
/// A vertex with more corners than this in a patch may get several entries, so that no thread sums for long.
constexpr Index share_length = 32;
static_assert((corners_per_patch / cell_batch + 2 * share_length) * slot_step < 1 << 13 &&
                  corners_per_patch <= 1 << 12,
              "SlotRun is too narrow");
constexpr int length_bits = std::bit_width(2 * share_length - 1);

/// The corners of every `step`th patch, by patch and vertex. Each run of `ranks` is an entry.
struct SortedCorners {
  Buffer<std::uint64_t> keys;
  Buffer<Index> corners;
  Buffer<Index> ranks;
};

SortedCorners sort_corners(const Backend& exec, const CellList& list, const CellPatches& plan,
                           std::size_t step = 1) {
  const Mention mention(list.vertex_count);
  const Index size = plan.cells_each;
  const std::size_t cells = step == 1 ? list.size : plan.count / step * size;
  SortedCorners sorted{{exec, cells * list.arity}, {exec, cells * list.arity}, {}};
  std::uint64_t* keys = sorted.keys.data();
  Index* corners = sorted.corners.data();
  for_each(exec, cells, [=] WEFT_BACKEND(std::size_t i) {
    const Index patch = static_cast<Index>(i) / size;
    if (step == 1 && i + items_ahead < cells) prefetch(list[plan.cell_at(i + items_ahead)].first);
    const CellIds cell = list[plan.cell_at(i + patch * (step - 1) * size)];
    for (Index k = 0, corner = i * list.arity; k < list.arity; ++k, ++corner) {
      keys[corner] = mention.key(patch, cell[k]);
      corners[corner] = corner_place(i, k, list.arity);
    }
  });
  sorted.ranks = rank_mentions(exec, mention, plan.count / step, sorted.keys, sorted.corners, share_length);
  return sorted;
}

struct CellPlanStorage {
  CellPatches view;
  Buffer<Index> cells;
  Buffer<PatchCorner> patch_corners;
  Buffer<Index> entry_starts;
  Buffer<Index> entry_vertices;
  Buffer<SlotRun> runs;
  Buffer<Index> destinations;
  Buffer<Index> seam_vertices;
  Buffer<Index> part_starts;
  Buffer<Index> seam_parts;
};

/// Follows a Hilbert curve, unless the caller's order is nearly as compact: its cell data is read in a row.
template <class T>
void choose_order(const Backend& exec, const Field<const T>& points, const CellList& list,
                  CellPlanStorage& plan) {
  if (plan.view.count < 2) return;
  const Buffer<T> memory(exec, 3 * list.size);
  const View<T, 3, AoS, Backend::Space> centres(memory.data(), list.size);
  cell_centres(exec, points, list, to_field<3, T>(centres));
  const auto curve = curve_order(exec, to_field<3, const T>(centres), Curve::hilbert);
  CellPatches along_curve = plan.view;
  along_curve.cells = curve.old_of_new().data();

  const auto entries_in_sample = [&](const CellPatches& order) -> std::size_t {
    return total(exec, sort_corners(exec, list, order, divide_up(order.count, 64)).ranks);
  };
  if (4 * entries_in_sample(plan.view) <= 5 * entries_in_sample(along_curve)) return;
  plan.cells = {exec, list.size, Lifetime::lasting};
  exec.copy_bytes(plan.cells.data(), along_curve.cells, list.size * sizeof(Index));
  plan.view.cells = plan.cells.data();
}

/// Returns where the sorted corners of each entry start, and then their total.
Buffer<Index> list_entries(const Backend& exec, const SortedCorners& sorted, CellPlanStorage& plan) {
  const std::size_t corners = sorted.corners.size();
  const std::size_t patch_corners = std::size_t{plan.view.cells_each} * plan.view.corners;
  const Index* rank = sorted.ranks.data();
  plan.view.share_count = total(exec, sorted.ranks);
  plan.entry_starts = tabulate<Index>(
      exec, plan.view.count + 1,
      [=] WEFT_BACKEND(std::size_t patch) { return rank[lesser(patch * patch_corners, corners)]; },
      Lifetime::lasting);
  plan.entry_vertices = {exec, plan.view.share_count, Lifetime::lasting};
  Buffer<Index> firsts(exec, plan.view.share_count + 1);
  for_each(exec, corners + 1,
           [=, first = firsts.data(), vertex = plan.entry_vertices.data(), key = sorted.keys.data(),
            mention = Mention(plan.view.vertex_count)] WEFT_BACKEND(std::size_t i) {
             if (i < corners && rank[i + 1] == rank[i]) return;
             first[rank[i]] = i;
             if (i < corners) vertex[rank[i]] = mention.vertex(key[i]);
           });
  plan.view.entry_starts = plan.entry_starts.data();
  plan.view.entry_vertices = plan.entry_vertices.data();
  return firsts;
}

/// The entry of each share. Those of like length stand together, so that a warp wastes few steps, and among
/// them the whole ones, so that a CPU predicts them.
Buffer<Index> order_shares(const Backend& exec, const Index* first, const Seams& seams,
                           const CellPatches& plan) {
  const Index patch_corners = plan.cells_each * plan.corners;
  auto entries = tabulate<Index>(exec, plan.share_count, [] WEFT_BACKEND(std::size_t e) { return e; });
  auto keys = tabulate<Index>(
      exec, plan.share_count, [=, is_whole = seams.is_whole.data()] WEFT_BACKEND(std::size_t e) {
        const Index shortfall = 2 * share_length - 1 - (first[e + 1] - first[e]);
        return 2 * (first[e] / patch_corners << length_bits | shortfall) + (is_whole[e] ? 0 : 1);
      });
  sort_pairs(exec, keys, entries, 1 + length_bits + std::bit_width(plan.count));
  return entries;
}

void assign_slots(const Backend& exec, const Index* sorted_corners, const Index* first, const Index* entry_of,
                  const bool* is_whole, CellPlanStorage& plan) {
  CellPatches& view = plan.view;
  const Index* start = view.entry_starts;
  const auto length_of = [=] WEFT_BACKEND(std::size_t share) -> Index {
    return first[entry_of[share] + 1] - first[entry_of[share]];
  };
  plan.runs = {exec, view.share_count, Lifetime::lasting};
  SlotRun* runs = plan.runs.data();
  const auto slot_counts = tabulate<Index>(exec, view.count, [=] WEFT_BACKEND(std::size_t patch) {
    Index slots = 0;
    for (std::size_t group = start[patch]; group < start[patch + 1]; group += cell_batch) {
      for (Index lane = 0; lane < cell_batch && group + lane < start[patch + 1]; ++lane)
        runs[group + lane] = {slots + lane, 0, 0, 0};
      slots += slot_step * length_of(group);
    }
    return slots;
  });
  const auto most = [&](const auto& count) -> Index {
    return divide_up(reduce(exec, view.count, Index{0}, count, Greatest{}), cell_batch) * cell_batch;
  };
  const auto slots_in = [count = slot_counts.data()] WEFT_BACKEND(std::size_t patch) { return count[patch]; };
  const auto entries_in = [=] WEFT_BACKEND(std::size_t patch) { return start[patch + 1] - start[patch]; };
  view.most_slots = most(slots_in);
  view.most_entries = most(entries_in);

  const std::size_t batch_corners = std::size_t{cell_batch} * view.corners;
  const std::size_t batches = divide_up(view.cell_count, cell_batch);
  plan.patch_corners = {exec, batches * batch_corners, Lifetime::lasting};
  if (batches > 0)  // cells that pad the last batch load the first entry
    for_each(exec, batch_corners,
             [last = plan.patch_corners.data() + (batches - 1) * batch_corners]
             WEFT_BACKEND(std::size_t i) { last[i] = {}; });
  const Index patch_corners = view.cells_each * view.corners;
  for_each(exec, view.share_count, [=, corners = plan.patch_corners.data()] WEFT_BACKEND(std::size_t share) {
    const Index entry = entry_of[share];
    const Index length = length_of(share);
    const SlotRun run{runs[share].first, length, entry - start[first[entry] / patch_corners],
                      is_whole[entry]};
    runs[share] = run;
    PatchCorner corner{static_cast<std::uint16_t>(run.entry), static_cast<std::uint16_t>(run.first)};
    for (Index j = 0; j < length; ++j, corner.slot += slot_step)
      corners[sorted_corners[first[entry] + j]] = corner;
  });
  view.runs = runs;
  view.patch_corners = plan.patch_corners.data();
}

void list_parts(const Backend& exec, const Index* entry_of, const Seams& seams, CellPlanStorage& plan) {
  CellPatches& view = plan.view;
  const auto is_part = [runs = view.runs]
      WEFT_BACKEND(std::size_t share) { return runs[share].is_whole == 0; };
  const Buffer<Index> part_ranks = rank_chosen(exec, view.share_count, is_part);
  const Index* part = part_ranks.data();
  const Buffer<Index> part_of_entry(exec, view.share_count);
  for_each(exec, view.share_count, [=, to = part_of_entry.data()] WEFT_BACKEND(std::size_t share) {
    to[entry_of[share]] = part[share];
  });
  view.part_count = total(exec, part_ranks);
  view.seam_count = view.vertex_count - (view.share_count - view.part_count);
  if (view.part_count < view.share_count) {
    plan.seam_vertices = list_chosen(exec, seams.ranks, Lifetime::lasting);
    plan.destinations = tabulate<Index>(
        exec, view.share_count,
        [=, vertex = view.entry_vertices]
        WEFT_BACKEND(std::size_t share) { return is_part(share) ? part[share] : vertex[entry_of[share]]; },
        Lifetime::lasting);
  }
  view.seam_vertices = plan.seam_vertices.data();
  view.destinations = plan.destinations.data();

  const auto wholes_before = [are_any = view.part_count < view.share_count, rank = seams.ranks.data()]
      WEFT_BACKEND(Index v) -> Index { return are_any ? v - rank[v] : 0; };
  plan.part_starts = tabulate<Index>(
      exec, view.seam_count + 1,
      [=, start = seams.starts.data()] WEFT_BACKEND(std::size_t seam) {
        const Index v = seam < view.seam_count ? view.seam_vertex(seam) : view.vertex_count;
        return start[v] - wholes_before(v);
      },
      Lifetime::lasting);
  plan.seam_parts = tabulate<Index>(
      exec, view.part_count + early_parts, [] WEFT_BACKEND(std::size_t) { return 0; }, Lifetime::lasting);
  for_each(exec, view.share_count,
           [=, listed = plan.seam_parts.data(), entry = seams.entries.data(),
            is_whole = seams.is_whole.data(), part_of = part_of_entry.data()] WEFT_BACKEND(std::size_t i) {
             const Index e = entry[i];
             if (!is_whole[e]) listed[i - wholes_before(view.entry_vertices[e])] = part_of[e];
           });
  view.part_starts = plan.part_starts.data();
  view.seam_parts = plan.seam_parts.data();
}

}  // namespace

template <class Exec, class T>
std::shared_ptr<const CellPatches> plan_cells(const Exec& exec, const Field<const T>& points,
                                              const CellList& cells) {
  require_at_most("corners in a plan", cells.corner_count, max_count - cell_batch * most_cell_nodes);
  const auto plan = std::make_shared<CellPlanStorage>();
  const Index cells_each = greater<Index>(corners_per_patch / cells.arity / cell_batch, 1) * cell_batch;
  plan->view = {.corners = static_cast<int>(cells.arity),
                .cells_each = cells_each,
                .count = divide_up(cells.size, cells_each),
                .cell_count = cells.size,
                .vertex_count = cells.vertex_count};
  choose_order(exec, points, cells, *plan);
  const SortedCorners sorted = sort_corners(exec, cells, plan->view);
  const Buffer<Index> firsts = list_entries(exec, sorted, *plan);
  const Seams seams = find_seams(exec, plan->view);
  const Buffer<Index> entries = order_shares(exec, firsts.data(), seams, plan->view);
  assign_slots(exec, sorted.corners.data(), firsts.data(), entries.data(), seams.is_whole.data(), *plan);
  list_parts(exec, entries.data(), seams, *plan);
  exec.synchronize();
  return {plan, &plan->view};
}

template std::shared_ptr<const CellPatches> plan_cells(const Backend&, const Field<const float>&,
                                                       const CellList&);
template std::shared_ptr<const CellPatches> plan_cells(const Backend&, const Field<const double>&,
                                                       const CellList&);

}  // namespace weft::detail
