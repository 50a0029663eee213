#pragma once

// One rank's part in the memory of the executor under test.

#include "executor.hpp"
#include "spread.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"

namespace mpi = weft::mpi;

inline Deal any_deal() {
  return GENERATE(Deal::slabs, Deal::scattered, Deal::first_empty, Deal::all_on_last);
}

inline auto halo_of(const Exec& exec, const Spread& spread, const mpi::HaloOptions& options = {}) {
  return mpi::Halo(exec, test_comm(), weft::view<1>(spread.ids), options);
}

template <class Cell, class T = double, class L = weft::AoS>
auto mesh_of(const Exec& exec, const Spread& spread) {
  return mpi::make_mesh<Cell, T, L>(exec, test_comm(), {spread.own, {}});
}

/// A result across ranks is that of one process to within `tolerance`, and the same on all ranks.
inline void check_result(const Spread& spread, const std::vector<double>& own,
                         const std::vector<double>& whole, int width, double tolerance = 1e-12) {
  const double error = error_of(own, Spread::pick(spread.vertices, whole, width));
  CHECK(error * std::numeric_limits<double>::epsilon() < tolerance);
  CHECK(spread.agrees(own, width));
}

/// How the error of the last rank starts on all.
inline std::string last_rank_says(const std::string& text) {
  return "rank " + std::to_string(rank_count() - 1) + ": " + text;
}
