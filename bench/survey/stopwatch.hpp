#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>

/// Prints a line for each feature: its best time in microseconds, and the bytes that it must read and write.
struct Stopwatch {
  std::string prefix;
  std::string only;
  std::function<void()> wait = [] {};

  void operator()(const std::string& feature, std::size_t bytes, const std::function<void()>& run) const {
    if (feature.find(only) == std::string::npos) return;
    double best = 1e30;
    double spent = 0;
    for (int round = 0; round < 50 && spent < (round < 3 ? 2e7 : 3e4); ++round) {
      const auto start = std::chrono::steady_clock::now();
      run();
      wait();
      const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
      best = std::min(best, taken.count());
      spent += taken.count();
    }
    std::printf("%s\t%s\t%.2f\t%zu\n", prefix.c_str(), feature.c_str(), best, bytes);
    std::fflush(stdout);
  }
};
