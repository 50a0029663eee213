#include "fem/plain_cpu.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "fem/problem.hpp"
#include "support/plain_scatter.hpp"

namespace {

constexpr int block_cells = 2048;

/// Blocks of one colour share no vertex. Colouring single cells would lose the cache.
std::vector<std::vector<int>> colour_blocks(const Workload& mesh) {
  std::vector<int> left((mesh.cell_count() + block_cells - 1) / block_cells);
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::vector<int>> colours;
  while (!left.empty()) {
    std::vector<bool> taken(mesh.vertex_count());
    std::vector<int>& colour = colours.emplace_back();
    std::erase_if(left, [&](int block) {
      const auto rest = std::span(mesh.corners).subspan(mesh.arity * block_cells * block);
      const auto corners = rest.first(std::min(rest.size(), mesh.arity * block_cells));
      if (std::ranges::any_of(corners, [&](weft::Index v) -> bool { return taken[v]; })) return false;
      for (const weft::Index v : corners) taken[v] = true;
      colour.push_back(block);
      return true;
    });
  }
  return colours;
}

template <class Plain, class Value>
void with_colours(const Plain& plain, int cells, int vertices, int threads,
                  const std::vector<std::vector<int>>& colours, Value* results) {
#pragma omp parallel num_threads(threads)
  {
#pragma omp for
    for (int v = 0; v < vertices; ++v) results[v] = {};
    for (const std::vector<int>& colour : colours) {
#pragma omp for
      for (const int block : colour)
        add_cells(plain, block * block_cells, std::min(cells, (block + 1) * block_cells), results);
    }
  }
}

}  // namespace

template <class T>
std::vector<Job> plain_fem_jobs(const Workload& mesh) {
  const weft::Cpu cpu(mesh.threads);
  const int cells = mesh.cell_count();
  const int vertices = mesh.vertex_count();
  const auto colours = colour_blocks(mesh);
  std::vector<Job> jobs;
  with_kind(mesh, [&]<class Cell>(Cell) {
    const auto problem = std::make_shared<Problem<Cell, T, weft::Cpu>>(cpu, mesh);
    for_each_plain_cell(
        *problem, [&]<class Value>(const std::string& name, const auto& plain, Value* results) {
          const auto scatter = std::make_shared<BufferedScatter<Value>>(cpu, vertices);
          jobs.push_back({name + ", buffers", [=, kept = problem] { (*scatter)(cells, plain, results); }});
          jobs.push_back({name + ", colours",
                          [=] { with_colours(plain, cells, vertices, cpu.threads(), colours, results); }});
        });
  });
  return jobs;
}

template std::vector<Job> plain_fem_jobs<float>(const Workload&);
template std::vector<Job> plain_fem_jobs<double>(const Workload&);
