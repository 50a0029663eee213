#pragma once

// The experiments are compiled once for the CPU and once, by nvcc, for the GPU.

#include <functional>
#include <optional>
#include <string>
#include <vector>
#include <weft/weft.hpp>

struct Row {
  std::string experiment, kernel;
  std::string code;  ///< "weft" for a built-in kernel, "views" for one written over views, or "plain".
  std::string layout, scalar;
  std::size_t items = 0;
  int width = 0;
  double bytes = 0;        ///< That must move.
  double model_bytes = 0;  ///< That the cost model says do move, or 0.
  std::string mesh{}, order{}, device{};
  double microseconds = 0;
  double share = 0;  ///< `bytes` over the time, as a part of the bandwidth of a copy.
};

struct Trial {
  Row row;
  std::function<void()> run;
  /// Sets up the data, calls `run`, and says whether the result is right.
  std::function<bool(const std::function<void()>& run)> is_right;
};

struct StudyMesh {
  std::string name, order;
  weft::HostVector<double> coordinates;
  weft::HostVector<weft::Index> corners;
  weft::Adjacency stars;
};

struct Settings {
  bool quick = false;
  int threads = 0;
};

/// One executor, and the experiments on it.
struct Device {
  std::string kind, name, compiler;
  std::size_t cache_bytes = 0;
  double copy_bytes_per_second = 0;
  std::function<std::vector<Row>(const StudyMesh&)> layouts, numberings;
  std::function<std::vector<Row>()> widths, particles;
};

Device cpu_device(const Settings& settings);
/// Defined where the build has CUDA. Throws CudaError where no GPU can be used.
[[gnu::weak]] Device gpu_device(const Settings& settings);

/// Checks each trial, and throws if one is wrong. Then they take turns, for 21 rounds or as many as fit in
/// the time, and each gets its median.
std::vector<Row> measure(const std::vector<Trial>& trials, const Settings& settings,
                         const std::function<double(const std::function<void()>&)>& stopwatch);
