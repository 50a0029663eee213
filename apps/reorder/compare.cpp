#include "compare.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "gpu.hpp"

namespace weft::tool {
namespace {

/// Smaller gains are within the noise of the timings.
constexpr double least_gain = 1.05;

void time_on_gpu(const MeshData& mesh, GpuUse gpu, Comparison& comparison) try {
  if (gpu == GpuUse::never || !comparison.why_no_gpu.empty()) return;
  if (const auto reason = why_no_gpu()) throw CudaError(*reason);
  for (const KernelTime& time : time_kernels_on_gpu(mesh)) comparison.trials.back().kernels.push_back(time);
} catch (const CudaError& error) {
  if (gpu == GpuUse::required) throw CudaError(std::string("--device gpu: ") + error.what());
  comparison.why_no_gpu = error.what();
  for (Trial& trial : comparison.trials)
    std::erase_if(trial.kernels, [](const KernelTime& time) { return time.device == "GPU"; });
}

/// The calls after which the time to reorder is won back, with each order in its better layout.
std::optional<std::uint64_t> calls_to_pay_off(const Comparison& comparison, const Trial& trial,
                                              std::size_t kernel) {
  const double before = comparison.trials.front().kernels[kernel].best();
  const double after = trial.kernels[kernel].best();
  if (before < least_gain * after) return std::nullopt;
  return static_cast<std::uint64_t>(std::ceil(trial.reorder_seconds / (before - after)));
}

template <class Cost>
const Trial& cheapest(const Comparison& comparison, const Cost& cost) {
  return *std::ranges::min_element(comparison.trials, {}, cost);
}

std::string advice_for(const Comparison& comparison, std::size_t kernel) {
  const auto seconds = [=](const Trial& trial) { return trial.kernels[kernel].best(); };
  const double fastest = seconds(cheapest(comparison, seconds));
  const Trial& best = cheapest(comparison, [&](const Trial& trial) {
    return seconds(trial) < least_gain * fastest ? trial.reorder_seconds : HUGE_VAL;
  });
  const KernelTime& time = best.kernels[kernel];
  const std::string& layout = timed_layouts[time.seconds[0] < least_gain * time.seconds[1] ? 0 : 1];
  const auto calls = calls_to_pay_off(comparison, best, kernel);
  const std::string start = fmt::format("For {} on the {}: ", time.kernel, time.device);
  if (!calls) return start + fmt::format("keep the file's order, in {}.", layout);
  return start + fmt::format("{} in {}, {:.1f} times as fast as the file's order. It pays off after {}.",
                             best.name, layout, seconds(comparison.trials.front()) / seconds(best),
                             count_of(*calls, "call", "calls"));
}

}  // namespace

Comparison compare(const Cpu& cpu, const MeshData& mesh, const Meter& meter, OrderOptions options, GpuUse gpu,
                   Stages& stages) {
  Comparison comparison{{}, options.parts, cpu.threads(), ""};
  if (gpu == GpuUse::if_any && mesh.cells.size() < few_cells)
    comparison.why_no_gpu = "the mesh is too small to be worth starting one, unless --device gpu insists";
  const auto add = [&](const std::string& name, const MeshData& numbered, const MeshOrdering& order,
                       double seconds) {
    comparison.trials.push_back(
        {name, order.vertices, meter(order), seconds, time_kernels(cpu, "CPU", numbered)});
    time_on_gpu(numbered, gpu, comparison);
  };
  stages.start("file");
  add("file", mesh, {}, 0);
  for (std::size_t method = 0; method < method_names.size(); ++method) {
    stages.start(method_names[method].c_str());
    options.method = static_cast<OrderMethod>(method);
    MeshData numbered = mesh;
    MeshOrdering order;
    const double seconds =
        seconds_of([&] { renumber(cpu, numbered, order = find_order(cpu, mesh, options)); });
    add(method_names[method], numbered, order, seconds);
  }
  return comparison;
}

std::vector<std::string> advice(const Comparison& comparison) {
  std::vector<std::string> sentences;
  sentences.reserve(comparison.trials.front().kernels.size() + 2);
  for (std::size_t kernel = 0; kernel < comparison.trials.front().kernels.size(); ++kernel)
    sentences.push_back(advice_for(comparison, kernel));
  sentences.push_back(fmt::format(
      "Lowest bandwidth: {}. Least fill: {}. Smallest cut: {}. Lowest ACMR: {}.",
      cheapest(comparison, [](const Trial& trial) { return trial.metrics.envelope.bandwidth; }).name,
      cheapest(comparison, [](const Trial& trial) { return trial.metrics.fill; }).name,
      cheapest(comparison, [](const Trial& trial) { return trial.metrics.cut.edges; }).name,
      cheapest(comparison, [](const Trial& trial) { return trial.metrics.acmr; }).name));
  if (!comparison.why_no_gpu.empty()) sentences.push_back("No GPU was timed: " + comparison.why_no_gpu + '.');
  return sentences;
}

std::vector<TextTable> tables_of(const Comparison& comparison) {
  std::vector<std::pair<std::string, Metrics>> named;
  named.reserve(comparison.trials.size());
  for (const Trial& trial : comparison.trials) named.emplace_back(trial.name, trial.metrics);
  std::vector<TextTable> tables{table_of(named, comparison.parts)};
  tables[0].title =
      "Metrics, and the time to reorder on " + count_of(comparison.threads, "thread", "threads");
  tables[0].rows[0].emplace_back("ms");
  for (std::size_t t = 0; t < named.size(); ++t)
    tables[0].rows[t + 1].push_back(
        t == 0 ? "" : fmt::format("{:.1f}", 1e3 * comparison.trials[t].reorder_seconds));

  const std::vector<KernelTime>& kernels = comparison.trials.front().kernels;
  for (std::size_t k = 0; k < kernels.size(); ++k) {
    TextTable table{
        fmt::format("Microseconds for {} on the {}, in double", kernels[k].kernel, kernels[k].device),
        {{"", timed_layouts[0], timed_layouts[1], "calls to pay off"}}};
    for (const Trial& trial : comparison.trials) {
      const auto calls = calls_to_pay_off(comparison, trial, k);
      const auto [aos, soa] = trial.kernels[k].seconds;
      table.rows.push_back({trial.name, fmt::format("{:.1f}", 1e6 * aos), fmt::format("{:.1f}", 1e6 * soa),
                            table.rows.size() == 1 ? ""
                            : calls                ? with_commas(*calls)
                                                   : "never"});
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

nlohmann::ordered_json json_of(const Comparison& comparison) {
  using Json = nlohmann::ordered_json;
  Json orders = Json::array();
  for (const Trial& trial : comparison.trials) {
    Json kernels = Json::array();
    for (const KernelTime& time : trial.kernels) {
      const auto calls = calls_to_pay_off(comparison, trial, kernels.size());
      kernels.push_back({{"kernel", time.kernel},
                         {"device", time.device},
                         {"aos_seconds", time.seconds[0]},
                         {"soa_seconds", time.seconds[1]},
                         {"calls_to_pay_off", calls ? Json(*calls) : Json()}});
    }
    orders.push_back({{"method", trial.name},
                      {"reorder_seconds", trial.reorder_seconds},
                      {"metrics", json_of(trial.metrics)},
                      {"kernels", kernels}});
  }
  return {{"threads", comparison.threads}, {"orders", orders}, {"advice", advice(comparison)}};
}

}  // namespace weft::tool
