#include <map>

#include "ranks.hpp"

TEST_CASE("cells and fields migrate") {
  const Exec exec = executor();
  const weft::Cpu cpu(1);
  weft::MeshData data = jittered(weft::torus(30, 12, weft::CellType::quad), 0.02);
  data.cells.add(weft::CellType::polygon, {0, 50, 100, 150, 200});
  data.coordinates.resize(data.coordinates.size() + 3, 0);  // a vertex in no cell
  const Spread spread(data, any_deal());
  const auto destination = [](weft::Index cell) {
    return static_cast<int>(cell / 7 % std::min(rank_count(), 3));
  };
  std::vector<int> destinations(spread.cells.size());
  std::ranges::transform(spread.cells, destinations.begin(), destination);
  const mpi::Migration moved(cpu, test_comm(), weft::view<1>(spread.ids), spread.own.points(),
                             weft::connectivity(cpu, spread.own), destinations);

  auto cell_numbers = weft::make_array<weft::Index, 1>(exec, moved.cell_count());
  auto vertex_numbers = weft::make_array<weft::Index, 1, weft::SoA>(exec, moved.vertex_count());
  moved.move_cell_field(exec, upload<1>(exec, spread.cells), cell_numbers);
  moved.move_vertex_field(exec, upload<1>(exec, spread.vertices), vertex_numbers);
  const auto mesh = moved.move_mesh(exec, mesh_of<weft::Polygon, double, weft::SoA>(exec, spread));
  const std::vector<weft::Index> cells = download(exec, cell_numbers),
                                 vertices = download(exec, vertex_numbers);
  const auto corners = download(exec, mesh.corners());
  const auto offsets = download(exec, mesh.offsets());

  std::map<weft::Index, std::vector<weft::Index>> arrived, expected;
  for (std::size_t c = 0; c < cells.size(); ++c)
    for (std::size_t k = offsets[c]; k < offsets[c + 1]; ++k)
      arrived[cells[c]].push_back(vertices[corners[k]]);
  std::vector<bool> is_needed(data.vertex_count());
  is_needed.back() = is_last_rank();
  for (weft::Index c = 0; c < data.cells.size(); ++c)
    for (const weft::Index v : data.cells[c]) {
      if (destination(c) != own_rank()) continue;
      expected[c].push_back(v);
      is_needed[v] = true;
    }
  CHECK(arrived == expected);
  CHECK(std::ssize(vertices) == std::ranges::count(is_needed, true));
  CHECK(download(exec, mesh.points()) == Spread::pick(vertices, download(cpu, data.points()), 3));
  CHECK(std::ranges::equal(download(cpu, moved.ids()), vertices, {}, {}, id_of));

  const auto wrong = weft::make_array<weft::Index, 1>(exec, spread.cells.size() + (is_last_rank() ? 1 : 0));
  CHECK_THROWS_WITH(moved.move_cell_field(exec, wrong, cell_numbers), mentions(last_rank_says("Migration")));
}
