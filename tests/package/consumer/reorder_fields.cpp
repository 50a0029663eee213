// Renumbers a finite-element code's own arrays: points, tetrahedra, two fields and a list of vertices.

#include <algorithm>
#include <array>
#include <vector>
#include <weft/weft.hpp>

#include "verdict.hpp"

namespace {

struct Model {
  std::vector<std::array<double, 3>> points;
  std::vector<int> tets;
  std::vector<double> temperature;  // at each vertex
  std::vector<int> material;        // of each cell
  std::vector<int> fixed;           // vertices

  bool operator==(const Model&) const = default;
};

/// Fields that follow from the geometry, so that they can be worked out again in any numbering.
Model with_fields(Model model) {
  model.temperature.clear();
  model.material.clear();
  model.fixed.clear();
  for (const auto& [x, y, z] : model.points) {
    if (z == 0) model.fixed.push_back(static_cast<int>(model.temperature.size()));
    model.temperature.push_back(x + 16 * y + 256 * z);
  }
  for (std::size_t corner = 0; corner < model.tets.size(); corner += 4)
    model.material.push_back(static_cast<int>(model.temperature[model.tets[corner + 1]]));
  return model;
}

Model cube() {
  const weft::MeshData box = weft::box(8, 8, 8);
  Model model;
  model.points.resize(box.vertex_count());
  weft::copy(weft::Cpu(), box.points(), weft::view<3>(model.points));
  model.tets.assign(box.cells.corners.begin(), box.cells.corners.end());
  return with_fields(model);
}

}  // namespace

int main() {
  Model model = cube();
  const weft::Cpu cpu;
  const auto cells = weft::connectivity(cpu, weft::view<4>(model.tets), model.points.size());
  const weft::Ordering order = weft::hilbert_order(cpu, weft::view<3>(model.points), cells);
  weft::permute(cpu, order.vertices, weft::view<3>(model.points));
  weft::permute(cpu, order.vertices, weft::view<1>(model.temperature));
  weft::permute(cpu, order.cells, weft::view<1>(model.material));
  weft::renumber_cells(cpu, order, weft::view<4>(model.tets));
  weft::relabel(cpu, order.vertices, weft::view<1>(model.fixed));

  std::sort(model.fixed.begin(), model.fixed.end());
  return verdict(model.points != cube().points && model == with_fields(model),
                 "the fields followed the mesh");
}
