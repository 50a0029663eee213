#include "support/report.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace {

std::vector<double> medians(const Stopwatch& stopwatch, const std::vector<Job>& jobs) {
  std::vector<std::array<double, 21>> times(jobs.size());
  for (std::size_t round = 0; round < times.front().size(); ++round)
    for (std::size_t j = 0; j < jobs.size(); ++j) times[j][round] = stopwatch(jobs[j].run);
  std::vector<double> middle;
  for (auto& runs : times) {
    std::ranges::sort(runs);
    middle.push_back(runs[runs.size() / 2]);
  }
  return middle;
}

}  // namespace

void report(const Workload& mesh, const Stopwatch& stopwatch, const std::vector<Job>& in_float,
            const std::vector<Job>& in_double) {
  const std::vector<double> float_times = medians(stopwatch, in_float);
  const std::vector<double> double_times = medians(stopwatch, in_double);
  std::printf("\n%s: %zu vertices, %zu triangles. Microseconds, float and double.\n", mesh.name.c_str(),
              mesh.vertex_count(), mesh.face_count());
  for (std::size_t j = 0; j < in_float.size(); ++j)
    std::printf("  %-42s %9.1f %9.1f\n", in_float[j].name.c_str(), float_times[j], double_times[j]);
  std::fflush(stdout);
}
