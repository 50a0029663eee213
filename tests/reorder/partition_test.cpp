#include <algorithm>
#include <cmath>

#include "reorder/support.hpp"
#include "support/catch.hpp"

using weft::Index;

namespace {
const weft::Cpu cpu;
}

TEST_CASE("parts hold each cell and own each vertex once, and agree on what they exchange") {
  const TestSurface surface =
      GENERATE(shuffled(sheet(30, 20), 1), soup(300, 120, 6, 2), cube(), TestSurface{});
  const std::size_t count = GENERATE(1, 7, 500);
  const weft::Partition partition = weft::partition_cells(cpu, cells_of(surface), count);
  REQUIRE(partition.parts.size() == count);
  std::size_t cells = 0, owned = 0, faults = 0;
  for (Index p = 0; p < count; ++p) {
    const weft::Part& part = partition.parts[p];
    cells += part.cells.size();
    owned += part.owned.size();
    std::set<Index> needed;
    for (const Index c : part.cells) {
      faults += partition.part_of_cell[c] == p ? 0 : 1;
      needed.insert(&surface.corners[surface.offsets[c]], surface.corners.data() + surface.offsets[c + 1]);
    }
    for (const Index v : part.owned) {
      const bool has_cell = needed.erase(v) == 1 || std::ranges::count(surface.corners, v) == 0;
      faults += has_cell && partition.owner_of_vertex[v] == p ? 0 : 1;
    }
    std::multiset<Index> received;
    for (const weft::Neighbour& other : part.neighbours) {
      const weft::Part& sender = partition.parts[other.part];
      const auto back = std::ranges::find(sender.neighbours, p, &weft::Neighbour::part);
      faults += back != sender.neighbours.end() && back->send == other.receive &&
                        std::ranges::includes(sender.owned, back->send)
                    ? 0
                    : 1;
      received.insert(other.receive.begin(), other.receive.end());
    }
    faults += std::ranges::equal(part.ghosts, needed) && std::ranges::equal(received, needed) ? 0 : 1;
  }
  CHECK(faults == 0);
  CHECK(cells == surface.face_count());
  CHECK(owned == surface.vertex_count());
}

TEST_CASE("parts balance the weights, at any scale") {
  const TestSurface surface = sheet(80, 80);
  const double scale = GENERATE(1e-300, 1.0, 1e300);
  std::vector<double> weights(surface.face_count(), scale);
  std::fill_n(weights.begin(), weights.size() / 4, 9 * scale);
  for (const weft::Part& part : weft::partition_cells(cpu, cells_of(surface), 6, weights).parts) {
    double load = 0;
    for (const Index c : part.cells) load += weights[c] / scale;
    CHECK(load < 1.06 * 3 * weights.size() / 6);
  }
}

TEST_CASE("a partition that makes no sense is refused") {
  const TestSurface surface = cube();
  CHECK_THROWS_WITH(weft::partition_cells(cpu, cells_of(surface), 0), mentions("at least one part"));
  CHECK_THROWS_WITH(weft::partition_cells(cpu, cells_of(surface), 1U << 30), mentions("limit"));
  CHECK_THROWS_WITH(weft::partition_cells(cpu, cells_of(surface), 2, std::vector<double>{1}),
                    mentions("expected 6"));
  CHECK_THROWS_WITH(weft::partition_cells(cpu, cells_of(surface), 2, std::vector<double>{1, 1, NAN, 1, 1, 1}),
                    mentions("weight 2"));
}
