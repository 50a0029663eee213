// An elastic body, held at one group, is let go under a pull along x. The element function is the user's own.
//   example_elastic_step_gpu data/beam.msh moved.vtu left 8

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "elastic_force.hpp"
#include "executor.hpp"

static double least_height(const weft::MeshData& data) {
  double least = HUGE_VAL;
  for (const weft::Index cell : weft::cells_of_type(data, weft::CellType::tetrahedron))
    for (int top = 0; top < 4; ++top) {
      const auto from_top = [&](int k) {
        return data.points().load(data.cells[cell][(top + k) % 4]) -
               data.points().load(data.cells[cell][top]);
      };
      const auto normal = cross(from_top(2) - from_top(1), from_top(3) - from_top(1));
      least = std::min(least, std::abs(dot(normal, from_top(1))) / std::sqrt(dot(normal, normal)));
    }
  return least;
}

int main(int argc, char** argv) try {
  if (argc != 5) throw std::invalid_argument("arguments: MESH OUTPUT.vtu GROUP SECONDS");
  weft::MeshData data = weft::read_mesh(argv[1]);
  const Executor exec;
  const auto mesh = weft::make_mesh<weft::Tetrahedron, double>(exec, data);
  const weft::CellPlan plan(exec, mesh);
  const std::size_t size = plan.vertex_count();
  const ElasticForce<double> material{.lambda = 0.2, .mu = 0.4};  // so that waves move at speed 1
  const weft::Vec3<double> gravity{1e-3, 0, 0};

  Numbers masses(exec, size);
  weft::lumped_mass(exec, plan, mesh.points(), masses);
  std::vector<double> mobility(size, 1);
  for (const weft::Index v : weft::group_vertices(data, argv[3])) mobility[v] = 0;
  const Numbers mobilities = upload(exec, mobility);

  const double seconds = std::stod(argv[4]);
  const double steps =
      std::ceil(seconds / (0.3 * least_height(data)));  // a wave must not cross a cell in one
  if (!(steps < 1e9)) throw std::invalid_argument("the flattest cell would need too many steps");
  const double dt = seconds / steps;

  auto displacements = upload<3>(exec, std::vector<double>(3 * size));
  auto velocities = upload<3>(exec, std::vector<double>(3 * size));
  auto forces = weft::array_like(exec, velocities);
  const auto u = displacements.view();
  const auto speed = velocities.view();
  const auto force = forces.view();
  const auto mass = masses.view();
  const auto is_free = mobilities.view();
  for (long step = 0; step < std::lround(steps); ++step) {
    weft::accumulate(exec, plan, material, weft::inputs(mesh.points(), u), force);
    weft::for_each(exec, size, [=] WEFT_HD(std::size_t v) {
      if (is_free[v] == 0 || mass[v] == 0) return;
      speed.store(v, speed.load(v) + (force.load(v) * (1 / mass[v]) + gravity) * dt);
      u.store(v, u.load(v) + speed.load(v) * dt);
    });
  }

  std::printf("%.0f steps\n", steps);
  data.vertex_attributes.emplace_back("displacement", download<3>(exec, displacements), 3);
  for (const std::string& loss : weft::write_mesh(argv[2], data)) std::fprintf(stderr, "%s\n", loss.c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
