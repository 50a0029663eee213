#pragma once

#include <vector>

#include "support/report.hpp"

/// The loops that people write themselves, on the same number of threads and the same kind of memory as
/// Weft's.
template <class T>
std::vector<Job> plain_cpu_jobs(const Workload& mesh);
