#pragma once

// The C++ compiler builds these tests for the CPU, and nvcc for the GPU.

#include "ranks.hpp"

namespace {

/// Gives each corner the edge to the next, times a number of the cell.
struct Edges {
  using Points = weft::Vec<weft::Vec3<double>, 4>;
  WEFT_HD Points operator()(const Points& x, double k) const {
    return {{(x[1] - x[0]) * k, (x[2] - x[1]) * k, (x[3] - x[2]) * k, (x[0] - x[3]) * k}};
  }
};

struct Height {
  weft::View<const double, 3, weft::AoS, Exec::Space> points;
  WEFT_HD double operator()(std::size_t v) const { return points(v, 2); }
};

}  // namespace

TEST_CASE("accumulate across ranks is the loop over all cells") {
  const Exec exec = executor();
  const Spread spread(jittered(weft::box(6, 5, 7), 0.02), any_deal());
  const weft::MeshData& whole = spread.whole;
  const auto halo = halo_of(exec, spread);
  const auto mesh = mesh_of<weft::Tetrahedron>(exec, spread);
  const std::vector<double> k = noise(whole.cells.size(), 2), before = noise(whole.coordinates.size(), 3);
  const auto own_k = upload<1>(exec, Spread::pick(spread.cells, k));

  for (const weft::Write write : {weft::Write::set, weft::Write::add}) {
    std::vector<double> expected = write == weft::Write::add ? before : std::vector(before.size(), 0.0);
    for (std::size_t c = 0; c < whole.cells.size(); ++c)
      for (int i = 0; i < 12; ++i) {
        const weft::Index v = whole.cells[c][i / 3], next = whole.cells[c][(i / 3 + 1) % 4];
        expected[3 * v + i % 3] += k[c] * (whole.points()(next, i % 3) - whole.points()(v, i % 3));
      }
    auto results = upload<3>(exec, Spread::pick(spread.vertices, before, 3));
    mpi::accumulate(exec, halo, weft::CellPlan(exec, mesh), Edges{},
                    weft::inputs(mesh.points(), weft::per_cell(own_k)), results, write);
    check_result(spread, download(exec, results), expected, 3);
  }

  double heights = 0;
  for (std::size_t v = 0; v < whole.vertex_count(); ++v) heights += whole.points()(v, 2);
  CHECK(std::abs(mpi::owned_sum(exec, halo, Height{mesh.points()}) / heights - 1) < 1e-13);
}
