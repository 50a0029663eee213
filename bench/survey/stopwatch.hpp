#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

/// Prints a line for each feature: its best time in microseconds, and the bytes that it must read and write.
class Stopwatch {
 public:
  using Run = std::function<void()>;

  Stopwatch(std::string prefix, std::string only) : prefix_(std::move(prefix)), only_(std::move(only)) {}

  void wait_with(Run wait) { wait_ = std::move(wait); }
  bool wants(const std::string& feature) const { return feature.find(only_) != std::string::npos; }

  /// A peer takes turns with its feature, so that both see the machine in the same state.
  void add_peer(const std::string& feature, const std::string& name, Run run) {
    peers_[feature] = {feature + " | " + name, std::move(run)};
  }

  /// Holds what a peer works on.
  template <class Value>
  Value& keep(Value value) {
    const auto kept = std::make_shared<Value>(std::move(value));
    kept_.push_back(kept);
    return *kept;
  }

  void operator()(const std::string& feature, std::size_t bytes, const Run& run) const {
    if (!wants(feature)) return;
    std::vector<Row> rows{{feature, run, bytes}};
    if (peers_.contains(feature)) rows.push_back(peers_.at(feature));
    for (int turn = 0; turn < 3 && turn * rows[0].best < 2e7; ++turn)
      for (Row& row : rows) take_turn(row);
    for (const Row& row : rows)
      std::printf("%s\t%s\t%.2f\t%zu\n", prefix_.c_str(), row.name.c_str(), row.best, row.bytes);
    std::fflush(stdout);
  }

 private:
  struct Row {
    std::string name;
    Run run;
    std::size_t bytes = 0;
    double best = 1e30;
  };

  void take_turn(Row& row) const {
    double spent = 0;
    for (int round = 0; round < 16 && spent < 2e4; ++round) {
      const auto start = std::chrono::steady_clock::now();
      row.run();
      wait_();
      const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
      row.best = std::min(row.best, taken.count());
      spent += taken.count();
    }
  }

  std::string prefix_;
  std::string only_;
  Run wait_ = [] {};
  std::vector<std::shared_ptr<void>> kept_;
  std::map<std::string, Row> peers_;
};
