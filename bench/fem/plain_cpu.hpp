#pragma once

#include "support/report.hpp"

/// Threaded loops by hand: with a buffer for each thread, and with coloured blocks of cells.
template <class T>
std::vector<Job> plain_fem_jobs(const Workload& mesh);
