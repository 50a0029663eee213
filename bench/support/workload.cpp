#include "support/workload.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>
#include <span>
#include <weft/weft.hpp>

namespace {

using weft::Index;

/// Splits near the median of the longest axis, at a power of two, until 32 vertices are left.
void bisect(const std::vector<double>& coordinates, std::span<Index> vertices) {
  if (vertices.size() <= 32) return;
  const auto along = [&](int axis) {
    return [&coordinates, axis](Index a, Index b) {
      return coordinates[3UL * a + axis] < coordinates[3UL * b + axis];
    };
  };
  std::array<double, 3> extent{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::ranges::minmax(vertices, along(axis));
    extent[axis] = coordinates[3UL * high + axis] - coordinates[3UL * low + axis];
  }
  const std::size_t half = std::bit_floor(vertices.size() - 1);
  std::ranges::nth_element(vertices, vertices.begin() + half,
                           along(std::ranges::max_element(extent) - extent.begin()));
  bisect(coordinates, vertices.first(half));
  bisect(coordinates, vertices.subspan(half));
}

void renumber(Workload& mesh, bool local) {
  std::mt19937 random(1);
  std::vector<Index> old_of_new(mesh.vertex_count());
  std::iota(old_of_new.begin(), old_of_new.end(), 0);
  if (local)
    bisect(mesh.coordinates, old_of_new);
  else
    std::ranges::shuffle(old_of_new, random);

  const std::vector<double> before = mesh.coordinates;
  std::vector<Index> new_of_old(old_of_new.size());
  for (std::size_t v = 0; v < old_of_new.size(); ++v) {
    new_of_old[old_of_new[v]] = v;
    std::copy_n(&before[3UL * old_of_new[v]], 3, &mesh.coordinates[3 * v]);
  }
  std::vector<std::array<Index, 3>> faces(mesh.face_count());
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) faces[i / 3][i % 3] = new_of_old[mesh.corners[i]];
  if (local)
    std::ranges::sort(faces, {}, [](const auto& face) { return std::ranges::min(face); });
  else
    std::ranges::shuffle(faces, random);
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) mesh.corners[i] = faces[i / 3][i % 3];
}

void follow_hilbert(Workload& mesh) {
  const weft::Cpu cpu;
  const auto points = weft::view<3>(mesh.coordinates);
  const auto ids = weft::view<3>(mesh.corners);
  const auto ordering = weft::hilbert_order(cpu, points, weft::connectivity(cpu, ids, points.size()));
  weft::permute(cpu, ordering.vertices, points);
  weft::renumber_cells(cpu, ordering, ids);
}

void load(const std::string& source, Workload& mesh) {
  const bool generated = source.size() <= 5 && source.starts_with("ico");
  const weft::MeshData data =
      generated ? weft::icosphere(std::stoi(source.substr(3))) : weft::read_mesh(source);
  if (data.cells.size() == 0 || data.cells.count(weft::CellType::triangle) != data.cells.size())
    throw weft::ArgumentError(source + ": the benchmarks need a mesh of triangles only");
  mesh.coordinates.assign(data.coordinates.begin(), data.coordinates.end());
  mesh.corners.assign(data.cells.corners.begin(), data.cells.corners.end());
}

}  // namespace

int for_each_workload(int argc, char** argv, const std::function<void(const Workload&)>& measure) try {
  Workload mesh;
  std::vector<std::string> sources{"ico9"};
  std::vector<std::string> orders{"local", "written", "random", "hilbert"};
  CLI::App app("Times Weft's kernels beside plain ones and a copy.");
  app.add_option("mesh", sources, "Files of triangles, or icoN for an icosphere of N levels")
      ->capture_default_str();
  app.add_option("--order", orders, "Numberings to measure")
      ->delimiter(',')
      ->check(CLI::IsMember(orders))
      ->capture_default_str();
  app.add_option("--threads", mesh.threads, "CPU threads; all by default");
  app.add_option("--only", mesh.only, "A regular expression for the jobs to run");
  app.add_flag("--all", mesh.all_kernels, "Also the other kernels, weights and layouts");
  CLI11_PARSE(app, argc, argv);

  for (const std::string& source : sources) {
    for (const std::string& order : orders) {
      load(source, mesh);
      mesh.name = std::filesystem::path(source).stem().string() + ", " + order;
      if (order != "written") renumber(mesh, order == "local");
      if (order == "hilbert") follow_hilbert(mesh);
      const weft::Cpu cpu;
      mesh.stars =
          weft::vertex_cells(cpu, weft::connectivity(cpu, weft::view<3>(mesh.corners), mesh.vertex_count()));
      measure(mesh);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
