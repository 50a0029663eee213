#pragma once

#include <functional>
#include <string>
#include <vector>
#include <weft/topology/adjacency.hpp>

/// One mesh of triangles, tetrahedra or hexahedra in one numbering, and what the command line asked for.
struct Workload {
  std::string name;
  std::vector<double> coordinates;
  std::vector<weft::Index> corners;
  std::size_t arity = 3;
  weft::Adjacency stars;  ///< For the baselines that gather.
  std::string only;       ///< A regular expression for the jobs to run.
  int threads = 0;
  bool all_kernels = false;

  std::size_t vertex_count() const { return coordinates.size() / 3; }
  std::size_t cell_count() const { return corners.size() / arity; }
  weft::Connectivity<weft::Host> cells() const {
    return {{corners.data(), nullptr, static_cast<weft::Index>(arity), cell_count(), corners.size(),
             vertex_count()},
            nullptr};
  }
};

/// Reads the command line, and calls `measure` for each mesh in each numbering. Returns the exit status.
int for_each_workload(int argc, char** argv, const std::function<void(const Workload&)>& measure);
