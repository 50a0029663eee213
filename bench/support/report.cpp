#include "support/report.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <regex>

#include "support/machine.hpp"

namespace {

std::vector<double> medians(const Stopwatch& stopwatch, const std::vector<Job>& jobs) {
  std::vector<std::array<double, 21>> times(jobs.size());
  for (std::size_t round = 0; round < times.front().size(); ++round)
    for (std::size_t j = 0; j < jobs.size(); ++j) {
      jobs[j].prepare();
      times[j][round] = stopwatch(jobs[j].run);
    }
  std::vector<double> middle;
  for (auto& runs : times) {
    std::ranges::sort(runs);
    middle.push_back(runs[runs.size() / 2]);
  }
  return middle;
}

std::vector<Job> matching(std::vector<Job> jobs, const std::string& pattern) {
  std::erase_if(
      jobs, [wanted = std::regex(pattern)](const Job& job) { return !std::regex_search(job.name, wanted); });
  if (jobs.empty()) throw std::invalid_argument("no job matches " + pattern);
  return jobs;
}

}  // namespace

void report(const Workload& mesh, const Stopwatch& stopwatch, const std::vector<Job>& float_jobs,
            const std::vector<Job>& double_jobs) {
  const std::vector<Job> in_float = matching(float_jobs, mesh.only);
  const std::vector<Job> in_double = matching(double_jobs, mesh.only);
  const std::vector<double> float_times = medians(stopwatch, in_float);
  const std::vector<double> double_times = medians(stopwatch, in_double);
  std::printf("\n%s: %zu vertices, %zu cells. Microseconds, float and double.\n", mesh.name.c_str(),
              mesh.vertex_count(), mesh.cell_count());
  for (std::size_t j = 0; j < in_float.size(); ++j)
    std::printf("  %-42s %9.1f %9.1f\n", in_float[j].name.c_str(), float_times[j], double_times[j]);
  std::fflush(stdout);
}

int report_on_cpu(int argc, char** argv, Jobs in_float, Jobs in_double) {
  return for_each_workload(argc, argv, [&](const Workload& mesh) {
    const auto stopwatch = [&](const auto& run) { return cold_time(weft::Cpu(mesh.threads), run); };
    report(mesh, stopwatch, in_float(mesh), in_double(mesh));
  });
}
