#include <algorithm>
#include <chrono>

#include "study.hpp"

std::vector<Row> measure(const std::vector<Trial>& trials, const Settings& settings,
                         const std::function<double(const std::function<void()>&)>& stopwatch) {
  for (const auto& [row, run, is_right] : trials)
    if (!is_right(run))
      throw weft::Error("wrong result from " + row.code + ' ' + row.kernel + " in " + row.layout + ' ' +
                        row.scalar + ", width " + std::to_string(row.width));
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(settings.quick ? 15 : 250) * trials.size();
  std::vector<std::vector<double>> times(trials.size());
  for (int round = 0; round < 21 && (round < 3 || Clock::now() < deadline); ++round)
    for (std::size_t t = 0; t < trials.size(); ++t) times[t].push_back(stopwatch(trials[t].run));
  std::vector<Row> rows;
  for (std::size_t t = 0; t < trials.size(); ++t) {
    std::ranges::sort(times[t]);
    rows.push_back(trials[t].row);
    rows.back().microseconds = times[t][times[t].size() / 2];
  }
  return rows;
}
