#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <utility>
#include <weft/mesh/renumber.hpp>
#include <weft/reorder/metrics.hpp>

#include "table.hpp"

namespace weft::tool {

/// Below this, a kernel ends in about the time that it takes to wake threads, or to wait for a GPU.
inline constexpr std::size_t few_cells = 10000;

/// In the order of `OrderMethod`.
inline const std::vector<std::string> method_names{"hilbert",           "morton",       "rcm",   "metis",
                                                   "nested-dissection", "vertex-cache", "random"};

struct Metrics {
  Envelope envelope;
  std::optional<std::uint64_t> fill;
  Cut cut;
  double acmr = 0, overfetch = 0, lines_per_warp = 0;
};

/// Measures numberings of one mesh, which must outlive it unchanged.
class Meter {
 public:
  Meter(const Cpu& cpu, const MeshData& mesh, std::size_t parts, bool with_fill)
      : cpu_(cpu),
        cells_(connectivity(cpu, mesh)),
        graph_(vertex_graph(cpu, mesh)),
        parts_(parts),
        with_fill_(with_fill) {}

  /// The cut is that of the order's own parts if it has some, and else of equal ranges.
  Metrics operator()(const MeshOrdering& order) const;
  const Graph& graph() const { return graph_; }

 private:
  Cpu cpu_;
  Connectivity<Host> cells_;
  Graph graph_;
  std::size_t parts_;
  bool with_fill_;
};

nlohmann::ordered_json json_of(const Metrics& metrics);
TextTable table_of(const std::vector<std::pair<std::string, Metrics>>& named, std::size_t parts);

}  // namespace weft::tool
