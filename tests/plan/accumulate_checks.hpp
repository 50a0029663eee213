#pragma once

// Tests of `accumulate`, compiled once for each executor.

#include <random>
#include <vector>
#include <weft/ops/fem.hpp>
#include <weft/plan/accumulate.hpp>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"
#include "support/user_layouts.hpp"

using namespace weft;

/// Cells with no geometry, and whole numbers on them, whose sums are exact in any order.
template <int Corners>
struct RandomCells {
  std::vector<Index> ids;
  std::vector<float> points;
  std::vector<float> values;
  std::vector<std::int16_t> materials;

  /// A cell's vertices are within `reach` of each other. The first of every other cell is vertex 0.
  RandomCells(std::size_t cells, std::size_t vertices, std::size_t reach) {
    std::mt19937 random(cells);
    for (std::size_t c = 0; c < cells; ++c) {
      const std::size_t start = reach % 2 == 0 ? c * vertices / cells : random();
      for (int k = 0; k < Corners; ++k)
        ids.push_back(k == 0 && c % 2 == 1 ? 0 : (start + random() % reach) % vertices);
      materials.push_back(random() % 5);
    }
    for (std::size_t v = 0; v < vertices; ++v) {
      points.insert(points.end(), {static_cast<float>(v >> 6), static_cast<float>(v % 4), 1});
      values.push_back(random() % 7);
    }
  }
};

/// Tells every corner, input and component from the others.
template <int Corners>
struct Mixer {
  WEFT_HD Vec<Vec<float, 2>, Corners> operator()(const Vec<Vec3<float>, Corners>& points,
                                                 std::int16_t material, const Vec<float, Corners>& values,
                                                 Index cell) const {
    Vec<Vec<float, 2>, Corners> given{};
    for (int k = 0; k < Corners; ++k)
      given[k] = {points[(k + 1) % Corners][1] * material + points[k][0] - points[0][2],
                  values[Corners - 1 - k] + static_cast<float>(cell % 11 + k)};
    return given;
  }
};

template <int Corners>
std::vector<float> mixed_by_a_loop(const RandomCells<Corners>& mesh) {
  std::vector<float> sums(2 * mesh.values.size());
  for (std::size_t c = 0; c < mesh.materials.size(); ++c) {
    const Index* cell = &mesh.ids[Corners * c];
    Vec<Vec3<float>, Corners> points{};
    Vec<float, Corners> values{};
    for (int k = 0; k < Corners; ++k) {
      points[k] = view<3>(mesh.points).load(cell[k]);
      values[k] = mesh.values[cell[k]];
    }
    const auto given = Mixer<Corners>{}(points, mesh.materials[c], values, c);
    for (int i = 0; i < 2 * Corners; ++i) sums[2 * cell[i / 2] + i % 2] += given[i / 2][i % 2];
  }
  return sums;
}

TEMPLATE_TEST_CASE("accumulate equals a plain loop", "", Nodes<1>, Triangle, Tetrahedron, Hexahedron,
                   Tetrahedron10) {
  constexpr int corners = TestType::corners;
  const std::size_t cells = GENERATE(0, 1, 33, 4096, 6001);
  const std::size_t reach = GENERATE(20, 21, 4001);  // in order, shuffled, and with no locality at all
  const RandomCells<corners> mesh(cells, 4000, reach);
  const Exec exec = executor();
  const auto points = upload<3, SoA>(exec, mesh.points);
  const auto values = upload<1>(exec, mesh.values);
  const auto materials = upload<1>(exec, mesh.materials);
  const auto plan = make_cell_plan<TestType>(exec, points, upload<corners>(exec, mesh.ids));
  const auto arguments = inputs(points, per_cell(materials), values, cell_index);
  auto sums = poisoned<float, 2, Rotating>(exec, 4000);

  std::vector<float> expected = mixed_by_a_loop(mesh);
  accumulate(exec, plan, Mixer<corners>{}, arguments, sums);
  REQUIRE(download(exec, sums) == expected);
  for (float& sum : expected) sum *= 2;
  accumulate(exec, plan, Mixer<corners>{}, arguments, sums, Write::add);
  REQUIRE(download(exec, sums) == expected);
}

TEST_CASE("accumulate stores whole shares where most are whole, and still sums the others") {
  const RandomCells<3> mesh(6001, 9000, 4);
  const Exec exec = executor();
  const auto points = upload<3>(exec, mesh.points);
  const auto values = upload<1>(exec, mesh.values);
  const auto materials = upload<1>(exec, mesh.materials);
  const auto plan = make_cell_plan<Triangle>(exec, points, upload<3>(exec, mesh.ids));
  REQUIRE(plan.patches().part_count < plan.patches().share_count / 3);
  auto sums = poisoned<float, 2, Rotating>(exec, 9000);
  accumulate(exec, plan, Mixer<3>{}, inputs(points, per_cell(materials), values, cell_index), sums);
  CHECK(download(exec, sums) == mixed_by_a_loop(mesh));
}

/// Rounds in every sum, and multiplies nothing, so that no compiler can fuse it.
template <class T, int Width>
struct Thirds {
  using Values = Vec<Vec<T, Width>, 4>;
  WEFT_HD Values operator()(Values values) const {
    for (int i = 0; i < 4 * Width; ++i) values[i % 4][i / 4] /= 3 + i;
    return values;
  }
};

template <class T, int Width, class AnyExec>
std::vector<T> thirds_in_place(const AnyExec& exec, const RandomCells<4>& mesh) {
  const auto plan = make_cell_plan<Quad>(exec, upload<3>(exec, mesh.points), upload<4>(exec, mesh.ids));
  auto values = upload<Width>(exec, counting<T>(Width * mesh.values.size()));
  accumulate(exec, plan, Thirds<T, Width>{}, inputs(values), values);
  return download(exec, values);
}

TEST_CASE("accumulate has the same bits as one CPU thread, also in place and past shared memory") {
  const std::size_t cells = std::is_same_v<Exec, Cpu> ? 5000 : 540000;  // which take the GPU two launches
  const RandomCells<4> mesh(cells, 9000, GENERATE(20, 21));
  CHECK(same_bits(thirds_in_place<float, 3>(executor(), mesh), thirds_in_place<float, 3>(Cpu(1), mesh)));
  CHECK(same_bits(thirds_in_place<double, 9>(executor(), mesh), thirds_in_place<double, 9>(Cpu(1), mesh)));

  const RandomCells<4> mostly_whole(5000, 9000, 4);
  CHECK(same_bits(thirds_in_place<float, 3>(executor(), mostly_whole),
                  thirds_in_place<float, 3>(Cpu(1), mostly_whole)));

  std::vector<double> expected(9 * mesh.values.size());
  for (std::size_t i = 0; i < mesh.ids.size(); ++i)
    expected[9 * mesh.ids[i]] += (9.0 * mesh.ids[i] + 1) / (3 + i % 4);
  const std::vector<double> sums = thirds_in_place<double, 9>(executor(), mesh);
  double worst = 0;
  for (std::size_t i = 0; i < sums.size(); i += 9)
    worst = std::max(worst, std::abs(sums[i] / expected[i] - 1));
  CHECK(worst < 1e-10);
}

struct CountVisits {
  View<int, 1, AoS, Exec::Space> visits;
  WEFT_HD Vec<double, 3> operator()(Index cell) const {
    ++visits(cell, 0);
    return {1, 1, 1};
  }
};

TEST_CASE("accumulate visits each cell once, so that it can keep its own state") {
  const RandomCells<3> mesh(5001, 300, 21);
  const Exec exec = executor();
  const auto plan = make_cell_plan<Triangle>(exec, upload<3>(exec, mesh.points), upload<3>(exec, mesh.ids));
  auto visits = upload<1>(exec, std::vector<int>(5001));
  auto valences = poisoned<double, 1>(exec, 300);
  accumulate(exec, plan, CountVisits{visits.view()}, inputs(cell_index), valences);
  CHECK(download(exec, visits) == std::vector<int>(5001, 1));
  CHECK(download(exec, valences)[0] == std::ranges::count(mesh.ids, 0));
}

struct ToEachCorner {
  WEFT_HD Vec<float, 3> operator()(float value) const { return {value, value, value}; }
};

TEST_CASE("accumulate does not overwrite an input on cells") {
  const RandomCells<3> mesh(20, 20, 20);
  const Exec exec = executor();
  const auto points = upload<3>(exec, mesh.points);
  const auto plan = make_cell_plan<Triangle>(exec, points, upload<3>(exec, mesh.ids));
  auto both = upload<1>(exec, mesh.values);
  CHECK_THROWS_WITH(accumulate(exec, plan, ToEachCorner{}, inputs(per_cell(both)), both),
                    mentions("overwrite"));
  CHECK_THROWS_WITH(lumped_mass(exec, plan, points, per_cell(both), both), mentions("overwrite"));
  CHECK(download(exec, both) == mesh.values);

  const auto no_cells = make_cell_plan<Triangle>(exec, points, upload<3>(exec, std::vector<Index>()));
  lumped_mass(exec, no_cells, points, per_cell(view<1, AoS, Exec::Space>(both.data(), 0)), both);
  CHECK(download(exec, both) == std::vector<float>(20));
}

TEST_CASE("accumulate and its plan refuse wrong sizes and numbers") {
  const RandomCells<3> mesh(10, 20, 20);
  const Exec exec = executor();
  const auto points = upload<3, SoA>(exec, mesh.points);
  const auto values = upload<1>(exec, mesh.values);
  const auto materials = upload<1>(exec, mesh.materials);
  const auto few = upload<1>(exec, std::vector<float>(19));
  const auto many = upload<1>(exec, std::vector<std::int16_t>(11));
  const auto ids = upload<3>(exec, mesh.ids);
  const auto plan = make_cell_plan<Triangle>(exec, points, connectivity(exec, ids, 20));
  CHECK_THROWS_WITH(make_cell_plan<Quad>(exec, points, connectivity(exec, ids, 20)),
                    mentions("expected 4, got 3"));
  CHECK_THROWS_WITH(make_cell_plan<Triangle>(exec, points, connectivity(exec, ids, 21)), mentions("points"));
  const auto run = [&](const auto& on_cells, const auto& on_vertices, std::size_t results) {
    auto sums = poisoned<float, 2, Rotating>(exec, results);
    accumulate(exec, plan, Mixer<3>{}, inputs(points, per_cell(on_cells), on_vertices, cell_index), sums);
  };
  CHECK_THROWS_WITH(run(many, values, 20), mentions("per_cell input: expected 10, got 11"));
  CHECK_THROWS_WITH(run(materials, few, 20), mentions("on vertices: expected 20, got 19"));
  CHECK_THROWS_WITH(run(materials, values, 21), mentions("results: expected 20, got 21"));
  CHECK_THROWS_AS(make_cell_plan<Triangle>(exec, points, upload<3>(exec, std::vector<Index>{0, 1, 20})),
                  ArgumentError);
}
