#include "ranks.hpp"

namespace {

using weft::per_cell;
using weft::Write;

template <class Cell>
void check_elements(const weft::MeshData& data) {
  const Exec exec = executor();
  const Spread spread(data, any_deal());
  const auto halo = halo_of(exec, spread);
  const auto mesh = mesh_of<Cell>(exec, spread);
  const weft::CellPlan plan(exec, mesh);
  const weft::Cpu cpu(1);
  const auto whole = weft::make_mesh<Cell, double>(cpu, data);
  const weft::CellPlan whole_plan(cpu, whole);

  const std::vector<double> u = noise(data.vertex_count(), 2), k = noise(data.cells.size(), 3);
  const auto own_u = [&] { return upload<1>(exec, Spread::pick(spread.vertices, u)); };
  const auto own_k = upload<1>(exec, Spread::pick(spread.cells, k));
  for (const Write write : {Write::set, Write::add}) {
    std::vector<double> expected = u;
    auto masses = own_u();
    weft::lumped_mass(cpu, whole_plan, whole.points(), weft::view<1>(expected), write);
    mpi::lumped_mass(exec, halo, plan, mesh.points(), masses, write);
    check_result(spread, download(exec, masses), expected, 1);

    expected = u;
    weft::apply_stiffness(cpu, whole_plan, whole.points(), per_cell(weft::view<1>(k)), weft::view<1>(u),
                          weft::view<1>(expected), write);
    const auto product_in_place = [&] {
      auto values = own_u();
      mpi::apply_stiffness(exec, halo, plan, mesh.points(), per_cell(own_k), values, values, write);
      return download(exec, values);
    };
    const std::vector<double> first = product_in_place();
    check_result(spread, first, expected, 1);
    CHECK(same_bits(first, product_in_place()));
  }

  std::vector<double> expected(3 * u.size());
  auto gradients = poisoned<double, 3, weft::SoA>(exec, halo.vertex_count());
  weft::vertex_gradients(cpu, whole_plan, whole.points(), weft::view<1>(u), weft::view<3>(expected));
  mpi::vertex_gradients(exec, halo, plan, mesh.points(), own_u(), gradients);
  check_result(spread, download(exec, gradients), expected, 3);

  auto wrong = poisoned<double, 1>(exec, halo.vertex_count() + (is_last_rank() ? 1 : 0));
  CHECK_THROWS_AS(mpi::lumped_mass(exec, halo, plan, mesh.points(), wrong, Write::add), weft::ArgumentError);
  CHECK_THROWS_AS(mpi::vertex_gradients(exec, halo, plan, mesh.points(), wrong, gradients),
                  weft::ArgumentError);
}

}  // namespace

TEST_CASE("linear elements across ranks are those of one process") {
  SECTION("tetrahedra") { check_elements<weft::Tetrahedron>(jittered(weft::box(6, 5, 7), 0.02)); }
  SECTION("quads") { check_elements<weft::Quad>(jittered(weft::torus(20, 10, weft::CellType::quad), 0.02)); }
}
