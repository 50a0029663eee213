#include <algorithm>
#include <string>
#include <vector>
#include <weft/reorder/metrics.hpp>
#include <weft/reorder/partition.hpp>

#include "exec/reduce.hpp"
#include "reorder/metis.hpp"
#include "reorder/numbering.hpp"

namespace weft {
namespace {

/// `outside_part_of(v)` gives a test of other vertices. `largest` counts the vertices of the largest part.
template <class OutsidePartOf>
Cut cut_of(const Cpu& cpu, const Graph& graph, std::size_t parts, std::size_t largest,
           const OutsidePartOf& outside_part_of) {
  const auto leaving = [&](std::size_t v) -> std::uint64_t {
    return std::ranges::count_if(graph[v], outside_part_of(v));
  };
  return {detail::reduce(cpu, graph.size(), std::uint64_t{0}, leaving, detail::Sum{}) / 2,
          graph.size() == 0 ? 1 : static_cast<double>(largest * parts) / graph.size()};
}

}  // namespace

Envelope envelope(const Cpu& cpu, const Graph& graph, const Permutation<Host>& order) {
  const detail::Numbering numbering(order, graph.size());
  const auto of_row = [&](std::size_t v) {
    Index lowest = numbering.new_of(v);
    for (const Index other : graph[v]) lowest = std::min(lowest, numbering.new_of(other));
    return Envelope{numbering.new_of(v) - lowest, numbering.new_of(v) - lowest};
  };
  return detail::reduce(cpu, graph.size(), Envelope{}, of_row, [](const Envelope& a, const Envelope& b) {
    return Envelope{std::max(a.bandwidth, b.bandwidth), a.profile + b.profile};
  });
}

Cut edge_cut(const Cpu& cpu, const Graph& graph, std::span<const Index> part_of_vertex, std::size_t parts) {
  detail::require_part_count(parts);
  detail::require_size("edge_cut: vertices with a part", part_of_vertex.size(), graph.size());
  std::vector<Index> sizes(parts);
  for (const Index part : part_of_vertex) {
    if (part >= parts) throw ArgumentError("edge_cut: there is no part " + std::to_string(part));
    ++sizes[part];
  }
  return cut_of(cpu, graph, parts, std::ranges::max(sizes), [=](std::size_t v) {
    return [=, own = part_of_vertex[v]](Index other) { return part_of_vertex[other] != own; };
  });
}

Cut range_cut(const Cpu& cpu, const Graph& graph, std::size_t parts, const Permutation<Host>& order) {
  detail::require_part_count(parts);
  const detail::Numbering numbering(order, graph.size());
  const std::size_t size = graph.size();
  // Vertex n is in part n × parts / size. Below the start of a part, the difference wraps round.
  return cut_of(cpu, graph, parts, detail::divide_up(size, parts), [=](std::size_t v) {
    const std::size_t start = numbering.new_of(v) * parts / size * size;
    return [=](Index other) { return numbering.new_of(other) * parts - start >= size; };
  });
}

}  // namespace weft
