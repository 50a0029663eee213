#include "ranks.hpp"

namespace {

using weft::Weight;

template <class Cell, class T, class L>
void check_normals(const weft::MeshData& data, double tolerance) {
  const Exec exec = executor();
  const Spread spread(data, any_deal());
  const auto mesh = mesh_of<Cell, T, L>(exec, spread);
  const mpi::Plan plan(exec, halo_of(exec, spread), mesh);
  const weft::Cpu cpu(1);
  const auto whole = weft::make_mesh<Cell, T>(cpu, data);
  for (const Weight weight : {Weight::area, Weight::angle, Weight::uniform}) {
    auto expected = weft::array_like(cpu, whole.points());
    weft::vertex_normals(cpu, whole.points(), whole.faces(), expected, weight);
    const auto normals = [&] {
      auto result = poisoned<T, 3, L>(exec, spread.vertices.size());
      mpi::vertex_normals(exec, plan, mesh.points(), result, weight);
      return converted<double>(download(exec, result));
    };
    const std::vector<double> first = normals();
    check_result(spread, first, converted<double>(download(cpu, expected)), 3, tolerance);
    CHECK(same_bits(first, normals()));
  }
}

}  // namespace

TEST_CASE("normals across ranks are those of one process") {
  const weft::MeshData triangles = jittered(weft::torus(60, 30), 0.02);
  SECTION("double") { check_normals<weft::Triangle, double, weft::AoS>(triangles, 1e-12); }
  SECTION("float") { check_normals<weft::Triangle, float, weft::SoA>(triangles, 2e-6); }
  SECTION("where squares overflow") {
    weft::MeshData huge = triangles;
    for (double& x : huge.coordinates) x *= 1e200;
    check_normals<weft::Triangle, double, weft::AoS>(huge, 1e-12);
  }
  SECTION("polygons, one with a repeated corner, and a vertex in none") {
    weft::MeshData mixed = jittered(weft::torus(30, 12, weft::CellType::quad), 0.02);
    mixed.cells.add(weft::CellType::polygon, {0, 50, 50, 100, 150, 200});
    mixed.cells.add(weft::CellType::triangle, {0, 100, 300});
    mixed.coordinates.resize(mixed.coordinates.size() + 3, 0);
    check_normals<weft::Polygon, double, weft::AoS>(mixed, 1e-12);
  }
  SECTION("two sides of a sheet that cancel across ranks") {
    weft::MeshData sheet = jittered(weft::grid(6, 6), 0.02);
    for (std::size_t f = 0, front = sheet.cells.size(); f < front; ++f)
      sheet.cells.add(weft::CellType::triangle, {sheet.cells[f][2], sheet.cells[f][1], sheet.cells[f][0]});
    check_normals<weft::Triangle, double, weft::AoS>(sheet, 1e-12);
  }
}

TEST_CASE("bad arguments for normals on one rank throw on all") {
  const Exec exec = executor();
  const Spread spread(weft::torus(20, 10), Deal::slabs);
  const auto halo = halo_of(exec, spread);
  const auto mesh = mesh_of<weft::Triangle>(exec, spread);
  const mpi::Plan plan(exec, halo, mesh);
  auto wrong = poisoned<double, 3>(exec, halo.vertex_count() + (is_last_rank() ? 1 : 0));
  CHECK_THROWS_AS(mpi::Plan(exec, halo, wrong, mesh.faces()), weft::ArgumentError);
  CHECK_THROWS_WITH(mpi::vertex_normals(exec, plan, mesh.points(), wrong), mentions(last_rank_says("")));
  if (rank_count() == 1) return;
  auto normals = poisoned<double, 3>(exec, halo.vertex_count());
  CHECK_THROWS_WITH(
      mpi::vertex_normals(exec, plan, mesh.points(), normals, is_last_rank() ? Weight::angle : Weight::area),
      mentions("differ"));
}
