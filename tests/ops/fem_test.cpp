#include <numbers>
#include <numeric>
#include <weft/mesh/generate.hpp>
#include <weft/mesh/renumber.hpp>
#include <weft/ops/fem.hpp>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/assembly.hpp"
#include "support/catch.hpp"

using namespace weft;

namespace {

template <class Cell>
constexpr CellType type_of = std::is_same_v<Cell, Triangle>      ? CellType::triangle
                             : std::is_same_v<Cell, Quad>        ? CellType::quad
                             : std::is_same_v<Cell, Tetrahedron> ? CellType::tetrahedron
                                                                 : CellType::hexahedron;

/// Enough steps for several patches.
template <class Cell>
MeshData uneven() {
  return uneven_mesh(type_of<Cell>, dimension_of(type_of<Cell>) == 2 ? 34 : Cell::corners == 4 ? 6 : 9);
}

template <class Function>
std::vector<double> sampled(const MeshData& mesh, const Function& function) {
  std::vector<double> values(mesh.vertex_count());
  for (std::size_t v = 0; v < values.size(); ++v) values[v] = function(mesh.points().load(v));
  return values;
}

/// What Weft gives, in the form of the reference.
template <class Cell, class T, class L = AoS, class AnyExec>
Assembled computed(const AnyExec& exec, const MeshData& data, const std::vector<double>& on_cells,
                   const std::vector<double>& on_vertices) {
  const auto mesh = make_mesh<Cell, T, L>(exec, data);
  const CellPlan plan(exec, mesh);
  const auto coefficients = upload<1>(exec, converted<T>(on_cells));
  const auto values = upload<1>(exec, converted<T>(on_vertices), Strided{3});
  auto volumes = poisoned<T, 1>(exec, plan.cell_count());
  auto masses = poisoned<T, 1>(exec, plan.vertex_count());
  auto gradients = poisoned<T, 3, L>(exec, plan.vertex_count());
  auto product = poisoned<T, 1>(exec, plan.vertex_count());
  cell_volumes<Cell>(exec, mesh.points(), connectivity(exec, mesh), volumes);
  lumped_mass(exec, plan, mesh.points(), per_cell(coefficients), masses);
  vertex_gradients(exec, plan, mesh.points(), values, gradients);
  apply_stiffness(exec, plan, mesh.points(), per_cell(coefficients), values, product);
  const auto get = [&](const auto& items) { return converted<double>(download(exec, items)); };
  return {get(volumes), get(masses), get(gradients), get(product), {}, {}};
}

double largest(const std::vector<double>& values) {
  return std::abs(std::ranges::max(values, {}, [](double x) { return std::abs(x); }));
}

/// In units of the type's epsilon times the largest value.
template <class T>
double worst_error(const Assembled& actual, const Assembled& expected) {
  double worst = 0;
  for (const auto part :
       {&Assembled::volumes, &Assembled::masses, &Assembled::gradients, &Assembled::product})
    worst = std::max(worst, error_of(converted<T>(actual.*part), expected.*part) / largest(expected.*part));
  return worst;
}

/// The largest error in −Δu = f, for u = sin πx sin πy (sin πz), by conjugate gradients.
template <class Cell>
double poisson_error(int steps) {
  const MeshData data = uneven_mesh(type_of<Cell>, steps);
  const int axes = data.cells.dimension();
  const std::vector<double> exact = sampled(data, [&](const Vec3<double>& p) {
    const Vec3<double> angle = p * std::numbers::pi;
    return std::sin(angle[0]) * std::sin(angle[1]) * (axes == 3 ? std::sin(angle[2]) : 1);
  });
  const Exec exec = executor();
  const auto mesh = make_mesh<Cell, double>(exec, data);
  const CellPlan plan(exec, mesh);
  auto work = poisoned<double, 1>(exec, exact.size());
  std::vector<double> inner(exact.size());
  for (std::size_t v = 0; v < inner.size(); ++v) inner[v] = is_inner(data, v) ? 1 : 0;
  lumped_mass(exec, plan, mesh.points(), work);
  std::vector<double> residual = download(exec, work);
  for (std::size_t v = 0; v < inner.size(); ++v)
    residual[v] *= inner[v] * axes * std::numbers::pi * std::numbers::pi * exact[v];

  const auto inner_product = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  std::vector<double> error = exact;
  std::vector<double> direction = residual;
  for (double squared = inner_product(residual, residual); squared > 1e-16;) {
    copy(exec, view<1>(direction), work);
    apply_stiffness(exec, plan, mesh.points(), work, work);
    const std::vector<double> product = download(exec, work);
    const double step = squared / inner_product(direction, product);
    for (std::size_t v = 0; v < inner.size(); ++v) {
      error[v] -= step * direction[v];
      residual[v] -= step * inner[v] * product[v];
    }
    const double before = std::exchange(squared, inner_product(residual, residual));
    for (std::size_t v = 0; v < inner.size(); ++v)
      direction[v] = residual[v] + squared / before * direction[v];
  }
  return std::sqrt(inner_product(error, error) / std::pow(steps, axes));
}

}  // namespace

#define LINEAR_CELLS Triangle, Quad, Tetrahedron, Hexahedron

TEMPLATE_TEST_CASE("linear elements equal an assembly in Eigen, with the same bits everywhere", "",
                   LINEAR_CELLS) {
  MeshData mesh = uneven<TestType>();
  const bool mirrored = GENERATE(false, true);
  for (std::size_t v = 0; v < mesh.vertex_count(); ++v) {
    double* p = &mesh.coordinates[3 * v];
    p[2] = static_cast<float>(p[2] + p[0] * p[1] / 2);  // which lifts a flat mesh into space
    if (mirrored) p[0] = -p[0];
  }
  if (mirrored) renumber(Cpu(), mesh, find_order(Cpu(), mesh, {.method = OrderMethod::random}));
  const auto coefficients = counting<double>(mesh.cells.size());
  const auto values =
      sampled(mesh, [](const Vec3<double>& p) { return std::round(64 * std::sin(99 * dot(p, p))); });

  const Assembled expected = assemble(mesh, coefficients, values);
  const Assembled in_float = computed<TestType, float, SoA>(executor(), mesh, coefficients, values);
  const Assembled in_double = computed<TestType, double>(executor(), mesh, coefficients, values);
  CHECK(worst_error<float>(in_float, expected) < 16);
  CHECK(worst_error<double>(in_double, expected) < 256);
  CHECK(worst_error<float>(in_float, computed<TestType, float>(Cpu(1), mesh, coefficients, values)) == 0);
  CHECK(worst_error<double>(in_double, computed<TestType, double>(Cpu(1), mesh, coefficients, values)) == 0);
}

TEMPLATE_TEST_CASE("linear elements pass the patch test, and their mass sums to the volume", "",
                   LINEAR_CELLS) {
  const MeshData mesh = uneven<TestType>();
  const Vec3<double> slope{2, -3, mesh.cells.dimension() == 3 ? 5.0 : 0.0};
  const Assembled all =
      computed<TestType, double>(executor(), mesh, std::vector<double>(mesh.cells.size(), 1),
                                 sampled(mesh, [&](const auto& p) { return 1 + dot(p, slope); }));
  CHECK(std::abs(std::reduce(all.volumes.begin(), all.volumes.end()) - 1) < 1e-13);
  CHECK(std::abs(std::reduce(all.masses.begin(), all.masses.end()) - 1) < 1e-13);
  for (std::size_t v = 0; v < mesh.vertex_count(); ++v) {
    const Vec3<double> error = view<3>(all.gradients).load(v) - slope;
    REQUIRE(dot(error, error) < 1e-24);
    if (is_inner(mesh, v)) REQUIRE(std::abs(all.product[v]) < 1e-13);
  }
}

TEMPLATE_TEST_CASE("a manufactured solution converges at second order", "", LINEAR_CELLS) {
  const double order = std::log2(poisson_error<TestType>(8) / poisson_error<TestType>(16));
  CHECK(order > 1.8);
  CHECK(order < 2.2);
}

TEST_CASE("plane points serve, flat cells add nothing, and results can be added to") {
  const Exec exec = executor();
  const auto points = upload<2>(exec, std::vector<float>{0, 0, 2, 0, 0, 3, 4, 0, 9, 9});
  const auto plan =
      make_cell_plan<Triangle>(exec, points, upload<3>(exec, std::vector<int>{0, 1, 2, 0, 1, 3}));
  const auto values = upload<1>(exec, std::vector<float>{0, 2, 6, 7, 7});
  auto sums = upload<1>(exec, std::vector<float>(5, 10));
  lumped_mass(exec, plan, points, sums, Write::add);
  CHECK(download(exec, sums) == std::vector<float>{11, 11, 11, 10, 10});
  apply_stiffness(exec, plan, points, values, sums, Write::add);
  CHECK(error_of(download(exec, sums), std::vector<float>{7.5, 12.5, 13, 10, 10}) <= 16);
  auto gradients = poisoned<float, 2>(exec, 5);
  vertex_gradients(exec, plan, points, values, gradients);
  CHECK(download(exec, gradients) == std::vector<float>{1, 2, 1, 2, 1, 2, 0, 0, 0, 0});

  CHECK_THROWS_WITH(lumped_mass(exec, plan, points, per_cell(values), sums), mentions("per_cell items"));
  const auto solid = make_cell_plan<Tetrahedron>(exec, points, upload<4>(exec, std::vector<int>{0, 1, 2, 3}));
  CHECK_THROWS_WITH(lumped_mass(exec, solid, points, sums), mentions("components of the points"));
}

TEST_CASE("a concave quad has its true area, and a tiny stiff cell stays finite") {
  const Exec exec = executor();
  const auto ids = upload<4>(exec, std::vector<int>{0, 1, 2, 3});
  const auto dart = upload<2>(exec, std::vector<float>{0, 0, 5, 0, 1, 1, 0, 5});
  auto area = poisoned<float, 1>(exec, 1);
  cell_volumes<Quad>(exec, dart, connectivity(exec, ids, dart.size()), area);
  CHECK(std::abs(download(exec, area)[0] - 5) < 1e-5);

  const auto tiny = upload<3>(exec, std::vector<float>{0, 0, 0, 1e-9, 0, 0, 0, 1e-9, 0, 0, 0, 1e-9});
  auto values = upload<1>(exec, std::vector<float>{0, 0, 0, 60});
  apply_stiffness(exec, make_cell_plan<Tetrahedron>(exec, tiny, ids), tiny,
                  per_cell(upload<1>(exec, std::vector<float>{2e11})), values, values);
  CHECK(std::abs(download(exec, values)[3] - 2000) < 0.01);
}

TEST_CASE("a volume mesh leaves out stored faces, refuses other volumes, and can be renumbered") {
  MeshData data = uneven_mesh(CellType::hexahedron, 3);
  data.cells.add(CellType::quad, {0, 1, 5, 4});
  const Exec exec = executor();
  auto mesh = make_mesh<Hexahedron, double, SoA>(exec, data);
  auto before = poisoned<double, 1>(exec, 27);
  auto after = poisoned<double, 1>(exec, 27);
  cell_volumes<Hexahedron>(exec, mesh.points(), connectivity(exec, mesh), before);
  const auto ordering = hilbert_order(exec, mesh);
  renumber(exec, mesh, ordering);
  cell_volumes<Hexahedron>(exec, mesh.points(), connectivity(exec, mesh), after);
  CHECK(download(exec, before) != download(exec, after));
  permute(exec, ordering.cells, before);
  CHECK(download(exec, before) == download(exec, after));
  CHECK_THROWS_WITH(cell_volumes<Tetrahedron>(exec, mesh.points(), connectivity(exec, mesh), after),
                    mentions("expected 4, got 8"));

  CHECK_THROWS_WITH((make_mesh<Tetrahedron, float>(exec, data)),
                    mentions("is a hexahedron, not a tetrahedron"));
  CHECK_THROWS_WITH((make_mesh<Tetrahedron, float>(exec, grid(1, 1))), mentions("has no tetrahedron"));
}
