#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/workload.hpp"

struct Job {
  std::string name;
  std::function<void()> run;
  std::function<void()> prepare = [] {};  ///< Before each run, and not timed.
};

/// Runs a job once, and returns the microseconds that it took.
using Stopwatch = std::function<double(const std::function<void()>&)>;

/// Prints each job's median of 21 runs, for float and for double. The jobs take turns, so that a machine
/// whose speed drifts treats them alike.
void report(const Workload& mesh, const Stopwatch& stopwatch, const std::vector<Job>& in_float,
            const std::vector<Job>& in_double);

/// The whole of a benchmark for the CPU. Returns the exit status.
using Jobs = std::vector<Job> (*)(const Workload&);
int report_on_cpu(int argc, char** argv, Jobs in_float, Jobs in_double);
