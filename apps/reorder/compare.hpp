#pragma once

#include "kernels.hpp"
#include "metrics.hpp"
#include "tool.hpp"

namespace weft::tool {

enum class GpuUse { if_any, never, required };

struct Trial {
  std::string name;
  Permutation<Host> vertices;
  Metrics metrics;
  double reorder_seconds = 0;
  std::vector<KernelTime> kernels;
};

struct Comparison {
  std::vector<Trial> trials;  ///< The file's own order first.
  std::size_t parts = 0;
  int threads = 0;
  std::string why_no_gpu;
};

/// Tries every method, with the parts and seed of `options`.
Comparison compare(const Cpu& cpu, const MeshData& mesh, const Meter& meter, OrderOptions options, GpuUse gpu,
                   Stages& stages);

/// What to choose for each purpose, a sentence each.
std::vector<std::string> advice(const Comparison& comparison);
std::vector<TextTable> tables_of(const Comparison& comparison);
nlohmann::ordered_json json_of(const Comparison& comparison);

}  // namespace weft::tool
