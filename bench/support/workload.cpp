#include "support/workload.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>
#include <span>
#include <unordered_map>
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
  for (Index& corner : mesh.corners) corner = new_of_old[corner];

  const std::vector<Index> corners = mesh.corners;
  const auto cell = [&](Index c) { return std::span(corners).subspan(c * mesh.arity, mesh.arity); };
  std::vector<std::pair<Index, Index>> cells(mesh.cell_count());
  for (Index c = 0; c < cells.size(); ++c) cells[c] = {std::ranges::min(cell(c)), c};
  if (local)
    std::ranges::sort(cells);
  else
    std::ranges::shuffle(cells, random);
  for (std::size_t c = 0; c < cells.size(); ++c)
    std::ranges::copy(cell(cells[c].second), &mesh.corners[c * mesh.arity]);
}

void follow_hilbert(Workload& mesh) {
  const weft::Cpu cpu;
  const auto points = weft::view<3>(mesh.coordinates);
  const auto ordering = weft::hilbert_order(cpu, points, mesh.cells());
  weft::permute(cpu, ordering.vertices, points);
  if (mesh.arity == 3) weft::renumber_cells(cpu, ordering, weft::view<3>(mesh.corners));
  if (mesh.arity == 4) weft::renumber_cells(cpu, ordering, weft::view<4>(mesh.corners));
  if (mesh.arity == 8) weft::renumber_cells(cpu, ordering, weft::view<8>(mesh.corners));
}

/// Cuts each tetrahedron into eight. New vertices are numbered in order of first use.
void refine(Workload& mesh) {
  if (mesh.arity != 4) throw weft::ArgumentError("--refine needs tetrahedra");
  constexpr int edges[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
  constexpr int pieces[] = {0, 4, 5, 6, 4, 1, 7, 8, 5, 7, 2, 9, 6, 8, 9, 3,
                            4, 5, 6, 8, 4, 7, 5, 8, 5, 6, 8, 9, 5, 8, 7, 9};
  std::unordered_map<std::uint64_t, Index> middles(2 * mesh.cell_count());
  std::vector<Index> fine;
  for (std::size_t c = 0; c < mesh.cell_count(); ++c) {
    std::array<Index, 10> nodes{};
    std::copy_n(&mesh.corners[4 * c], 4, nodes.begin());
    for (int e = 0; e < 6; ++e) {
      const auto [a, b] = std::minmax(nodes[edges[e][0]], nodes[edges[e][1]]);
      const auto [middle, is_new] = middles.try_emplace(std::uint64_t{a} << 32 | b, mesh.vertex_count());
      nodes[4 + e] = middle->second;
      for (int axis = 0; is_new && axis < 3; ++axis)
        mesh.coordinates.push_back((mesh.coordinates[3UL * a + axis] + mesh.coordinates[3UL * b + axis]) / 2);
    }
    for (const int node : pieces) fine.push_back(nodes[node]);
  }
  mesh.corners = std::move(fine);
}

weft::MeshData read_or_generate(const std::string& source) {
  if (source.size() > 6) return weft::read_mesh(source);
  const auto size = [&] { return std::stoi(source.substr(3)); };
  if (source.starts_with("ico")) return weft::icosphere(size());
  if (source.starts_with("tet")) return weft::box(size(), size(), size());
  if (source.starts_with("hex")) return weft::box(size(), size(), size(), weft::CellType::hexahedron);
  return weft::read_mesh(source);
}

void load(const std::string& source, Workload& mesh) {
  using weft::CellType;
  const weft::MeshData data = read_or_generate(source);
  const CellType type = data.cells.dimension() < 3                   ? CellType::triangle
                        : data.cells.count(CellType::hexahedron) > 0 ? CellType::hexahedron
                                                                     : CellType::tetrahedron;
  mesh.arity = weft::corners_of(type);
  mesh.coordinates.assign(data.coordinates.begin(), data.coordinates.end());
  for (const Index cell : weft::cells_of_type(data, type))
    mesh.corners.insert(mesh.corners.end(), data.cells[cell].begin(), data.cells[cell].end());
  if (mesh.corners.empty()) throw weft::ArgumentError(source + ": no triangles, tetrahedra or hexahedra");
}

}  // namespace

int for_each_workload(int argc, char** argv, const std::function<void(const Workload&)>& measure) try {
  Workload options;
  int refinements = 0;
  std::vector<std::string> sources{"ico9"};
  std::vector<std::string> orders{"local", "written", "random", "hilbert"};
  CLI::App app("Times Weft's kernels beside plain ones and a copy.");
  app.add_option("mesh", sources,
                 "Files; icoN for an icosphere of N levels; tetN or hexN for a box of N steps")
      ->capture_default_str();
  app.add_option("--order", orders, "Numberings to measure")
      ->delimiter(',')
      ->check(CLI::IsMember(orders))
      ->capture_default_str();
  app.add_option("--refine", refinements, "How often to cut each tetrahedron into eight");
  app.add_option("--threads", options.threads, "CPU threads; all by default");
  app.add_option("--only", options.only, "A regular expression for the jobs to run");
  app.add_flag("--all", options.all_kernels, "Also the other kernels, weights and layouts");
  CLI11_PARSE(app, argc, argv);

  for (const std::string& source : sources) {
    Workload written = options;
    load(source, written);
    for (int i = 0; i < refinements; ++i) refine(written);
    for (const std::string& order : orders) {
      Workload mesh = written;
      mesh.name = std::filesystem::path(source).stem().string() + ", " + order;
      if (order != "written") renumber(mesh, order == "local");
      if (order == "hilbert") follow_hilbert(mesh);
      mesh.stars = weft::vertex_cells(weft::Cpu(), mesh.cells());
      measure(mesh);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
