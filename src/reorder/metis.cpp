// The one file that calls METIS. Graphs reach it in breadth-first order, on which it runs faster.

#include "reorder/metis.hpp"

#include <metis.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <mutex>
#include <new>
#include <numeric>
#include <weft/reorder/orderings.hpp>
#include <weft/reorder/partition.hpp>

#include "reorder/cuthill_mckee.hpp"
#include "reorder/make_permutation.hpp"

namespace weft {
namespace detail {

void require_part_count(std::size_t parts) {
  if (parts == 0) throw ArgumentError("there must be at least one part");
  require_at_most("parts", parts, max_parts);
}

namespace {

struct MetisGraph {
  idx_t size;
  Buffer<idx_t> offsets;
  Buffer<idx_t> neighbours;

  MetisGraph(const Cpu& cpu, const Graph& graph, const Permutation<Host>& order) : size(graph.size()) {
    require_at_most("vertices and entries in a graph for METIS", graph.size() + graph.entries().size(),
                    std::numeric_limits<idx_t>::max());
    const Index* old = order.old_of_new().data();
    const Buffer<Index> starts =
        run_starts(cpu, graph.size(), [&](std::size_t v) { return graph[old[v]].size(); });
    offsets = {cpu, starts.size()};
    neighbours = {cpu, graph.entries().size()};
    std::copy_n(starts.data(), starts.size(), offsets.data());
    for_each(cpu, graph.size(), [&, renamed = order.new_of_old().data()](std::size_t v) {
      std::ranges::transform(graph[old[v]], neighbours.data() + starts.data()[v],
                             [=](Index other) { return renamed[other]; });
    });
  }
};

/// METIS seeds and draws from `rand`. Calls take turns, on a state of their own, so that the caller's
/// survives.
template <class Call>
void call_metis(const Call& call) {
  static std::mutex turn;
  static std::array<char, 128> own_state;
  const std::lock_guard guard(turn);
  char* callers_state = initstate(1, own_state.data(), own_state.size());
  const int status = call();
  setstate(callers_state);
  if (status == METIS_ERROR_MEMORY) throw std::bad_alloc();
  if (status != METIS_OK) throw Error("METIS failed with status " + std::to_string(status));
}

/// Whole numbers above zero, in the same ratios as far as METIS's sums allow.
std::vector<idx_t> whole_weights(std::span<const double> weights, const Permutation<Host>& order) {
  const double highest = weights.empty() ? 0 : std::ranges::max(weights);
  std::vector<idx_t> whole(order.size(), 1);
  if (highest == 0) return whole;
  double sum = 0;
  for (const double weight : weights) sum += weight / highest;
  for (std::size_t v = 0; v < whole.size(); ++v)
    whole[v] += static_cast<idx_t>(weights[order.old_of_new()(v, 0)] / highest / sum * (1 << 28));
  return whole;
}

std::vector<Index> parts_of(const Cpu& cpu, const Graph& graph, const Permutation<Host>& order,
                            std::size_t parts, std::span<const double> weights) {
  std::vector<idx_t> whole = whole_weights(weights, order);
  const auto total = std::accumulate(whole.begin(), whole.end(), std::uint64_t{0});
  std::vector<idx_t> found(graph.size());
  // METIS dies on one part, and prints errors when it runs out of vertices to divide. Ranges of the order
  // serve there.
  if (parts == 1 || graph.entries().empty() || 4 * parts * std::ranges::max(whole) > total) {
    for (std::uint64_t v = 0, before = 0; v < found.size(); before += whole[v++])
      found[v] = (before + whole[v] / 2) * parts / total;
  } else {
    MetisGraph local(cpu, graph, order);
    idx_t constraints = 1, count = parts, cut = 0;
    std::array<idx_t, METIS_NOPTIONS> options{};
    METIS_SetDefaultOptions(options.data());
    options[METIS_OPTION_NITER] = 2;  // 10 rounds of refinement, the default, cut 1% less in 10% more time
    call_metis([&] {
      return METIS_PartGraphKway(&local.size, &constraints, local.offsets.data(), local.neighbours.data(),
                                 whole.data(), nullptr, nullptr, &count, nullptr, nullptr, options.data(),
                                 &cut, found.data());
    });
  }
  std::vector<Index> part(graph.size());
  for_each(cpu, part.size(), [&](std::size_t v) { part[v] = found[order.new_of_old()(v, 0)]; });
  return part;
}

}  // namespace

void require_weights(std::span<const double> weights, std::size_t count) {
  if (!weights.empty()) require_size("weights", weights.size(), count);
  const auto bad =
      std::ranges::find_if(weights, [](double weight) { return !std::isfinite(weight) || weight < 0; });
  if (bad != weights.end())
    throw ArgumentError("weight " + std::to_string(bad - weights.begin()) + " is negative or not finite");
}

}  // namespace detail

std::vector<Index> partition_vertices(const Cpu& cpu, const Graph& graph, std::size_t parts,
                                      std::span<const double> weights) {
  detail::require_part_count(parts);
  detail::require_weights(weights, graph.size());
  return detail::parts_of(cpu, graph, detail::breadth_first_order(cpu, graph), parts, weights);
}

Permutation<Host> detail::metis_order(const Cpu& cpu, const Graph& graph, std::size_t parts,
                                      std::vector<Index>& part_starts) {
  require_part_count(parts);
  const Permutation<Host> local = breadth_first_order(cpu, graph);
  const std::vector<Index> part = parts_of(cpu, graph, local, parts, {});
  part_starts.assign(parts + 1, 0);
  for (const Index number : part) ++part_starts[number];
  exclusive_scan(cpu, part_starts.data(), part_starts.size());
  return grouped(cpu, local, part.data(), parts - 1);
}

Permutation<Host> metis_order(const Cpu& cpu, const Graph& graph, std::size_t parts) {
  std::vector<Index> part_starts;
  return detail::metis_order(cpu, graph, parts, part_starts);
}

Permutation<Host> nested_dissection_order(const Cpu& cpu, const Graph& graph) {
  Permutation<Host> local = detail::breadth_first_order(cpu, graph);
  if (graph.entries().empty()) return local;
  detail::MetisGraph renumbered(cpu, graph, local);
  std::vector<idx_t> old_of_new(graph.size());
  std::vector<idx_t> new_of_old(graph.size());
  detail::call_metis([&] {
    return METIS_NodeND(&renumbered.size, renumbered.offsets.data(), renumbered.neighbours.data(), nullptr,
                        nullptr, old_of_new.data(), new_of_old.data());
  });
  return compose(cpu, local,
                 permutation_from_old_of_new(cpu, View<idx_t, 1>(old_of_new.data(), old_of_new.size())));
}

Ordering<Host> metis_order(const Cpu& cpu, const Connectivity<Host>& cells, std::size_t parts) {
  return order_cells(cpu, cells, metis_order(cpu, Graph(cpu, cells), parts));
}

Ordering<Host> nested_dissection_order(const Cpu& cpu, const Connectivity<Host>& cells) {
  return order_cells(cpu, cells, nested_dissection_order(cpu, Graph(cpu, cells)));
}

}  // namespace weft
