#include "metrics.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace weft::tool {

Metrics Meter::operator()(const MeshOrdering& order) const {
  Metrics metrics;
  metrics.envelope = envelope(cpu_, graph_, order.vertices);
  metrics.lines_per_warp = lines_per_warp(cpu_, cells_, order);
  if (order.part_starts.empty()) {
    metrics.cut = range_cut(cpu_, graph_, parts_, order.vertices);
  } else {
    std::vector<Index> part_of(graph_.size());
    for (Index part = 0; part < parts_; ++part)
      for (Index v = order.part_starts[part]; v < order.part_starts[part + 1]; ++v)
        part_of[order.vertices.old_of_new()(v, 0)] = part;
    metrics.cut = edge_cut(cpu_, graph_, part_of, parts_);
  }
  const Cpu team = cells_.size() < few_cells ? Cpu(1) : cpu_;
  team.for_ranges(3, 1, [&](std::size_t serial_job, std::size_t /*end*/) {
    if (serial_job == 0 && with_fill_) metrics.fill = cholesky_fill(graph_, order.vertices);
    if (serial_job == 1) metrics.overfetch = overfetch(Cpu(1), cells_, order);
    if (serial_job == 2) metrics.acmr = acmr(cells_, order);
  });
  return metrics;
}

nlohmann::ordered_json json_of(const Metrics& metrics) {
  nlohmann::ordered_json json{{"bandwidth", metrics.envelope.bandwidth},
                              {"profile", metrics.envelope.profile},
                              {"edge_cut", metrics.cut.edges},
                              {"balance", metrics.cut.balance},
                              {"acmr", metrics.acmr},
                              {"overfetch", metrics.overfetch},
                              {"lines_per_warp", metrics.lines_per_warp}};
  if (metrics.fill) json["fill"] = *metrics.fill;
  return json;
}

TextTable table_of(const std::vector<std::pair<std::string, Metrics>>& named, std::size_t parts) {
  TextTable table{"",
                  {{"", "bandwidth", "profile", fmt::format("cut of {}", parts), "balance", "ACMR",
                    "overfetch", "lines/warp"}}};
  if (named.front().second.fill) table.rows.front().emplace_back("fill");
  for (const auto& [name, m] : named) {
    table.rows.push_back({name, with_commas(m.envelope.bandwidth), with_commas(m.envelope.profile),
                          with_commas(m.cut.edges), fmt::format("{:.2f}", m.cut.balance),
                          fmt::format("{:.2f}", m.acmr), fmt::format("{:.2f}", m.overfetch),
                          fmt::format("{:.1f}", m.lines_per_warp)});
    if (m.fill) table.rows.back().push_back(with_commas(*m.fill));
  }
  return table;
}

}  // namespace weft::tool
