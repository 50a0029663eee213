#pragma once

// What both sides of the FEM benchmarks work on, and Weft's side of them.

#include <cmath>
#include <memory>
#include <optional>
#include <weft/weft.hpp>

#include "examples/elastic_force.hpp"
#include "support/plain_elements.hpp"
#include "support/report.hpp"

template <class Cell, class T, class Exec>
struct Problem {
  template <class Value, int N>
  using Items = weft::Array<Value, N, weft::AoS, typename Exec::Space>;
  using Scalar = T;
  static constexpr int corners = Cell::corners;
  static constexpr bool has_force = std::is_same_v<Cell, weft::Tetrahedron>;

  Items<T, 3> points;
  Items<weft::Index, corners> cells;
  Items<T, 1> coefficients;
  Items<T, 1> values;
  Items<T, 3> displacements;
  Items<T, 1> numbers;  // results
  Items<T, 3> vectors;

  Problem(const Exec& exec, const Workload& mesh)
      : points(upload<T, 3>(exec, mesh.coordinates)),
        cells(upload<weft::Index, corners>(exec, mesh.corners)),
        coefficients(upload<T, 1>(exec, wavy(mesh.cell_count()))),
        values(upload<T, 1>(exec, wavy(mesh.vertex_count()))),
        displacements(upload<T, 3>(exec, wavy(3 * mesh.vertex_count()))),
        numbers(exec, mesh.vertex_count()),
        vectors(exec, mesh.vertex_count()) {}

  template <class Value, int N, class Range>
  static Items<Value, N> upload(const Exec& exec, const Range& range) {
    const std::vector<Value> converted(range.begin(), range.end());
    Items<Value, N> items(exec, converted.size() / N);
    weft::copy(exec, weft::view<N>(converted), items);
    return items;
  }

  static std::vector<T> wavy(std::size_t count) {
    std::vector<T> wave(count);
    for (std::size_t i = 0; i < count; ++i) wave[i] = 2 + std::sin(static_cast<T>(i));
    return wave;
  }
};

/// Calls `add(name, plain cell, results)` for the stiffness and the force.
template <class Cell, class T, class Exec, class Add>
void for_each_plain_cell(Problem<Cell, T, Exec>& p, const Add& add) {
  using Vector = weft::Vec3<T>;
  const auto* points = reinterpret_cast<const Vector*>(p.points.data());
  const auto* cells = reinterpret_cast<const weft::Vec<weft::Index, Cell::corners>*>(p.cells.data());
  add("plain stiffness",
      PlainCell<Cell::corners, T, T, UnitStiffness<Cell, T>>{points, cells, p.values.data(), {}},
      p.numbers.data());
  if constexpr (Problem<Cell, T, Exec>::has_force)
    add("plain elastic force",
        PlainCell<4, T, Vector, ElasticForce<T>>{
            points, cells, reinterpret_cast<const Vector*>(p.displacements.data()), {2, 1}},
        reinterpret_cast<Vector*>(p.vectors.data()));
}

template <class Cell, class T, class Exec>
std::vector<Job> weft_fem_jobs(const Exec& exec, const std::shared_ptr<Problem<Cell, T, Exec>>& p) {
  using Plan = weft::CellPlan<Cell, typename Exec::Space>;
  const Plan plan(exec, p->points, p->cells);
  const auto cells = weft::connectivity(exec, p->cells, p->points.size());
  const auto built = std::make_shared<std::optional<Plan>>();
  std::vector<Job> jobs{
      {"weft plan", [=] { built->emplace(exec, p->points, p->cells); }, [=] { built->reset(); }},
      {"weft volumes", [=] { weft::cell_volumes<Cell>(exec, p->points, cells, p->coefficients); }},
      {"weft mass", [=] { weft::lumped_mass(exec, plan, p->points, p->numbers); }},
      {"weft gradient", [=] { weft::vertex_gradients(exec, plan, p->points, p->values, p->vectors); }},
      {"weft stiffness", [=] { weft::apply_stiffness(exec, plan, p->points, p->values, p->numbers); }},
      {"weft stiffness with a coefficient", [=] {
         weft::apply_stiffness(exec, plan, p->points, weft::per_cell(p->coefficients), p->values, p->numbers);
       }}};
  if constexpr (Problem<Cell, T, Exec>::has_force)
    jobs.push_back({"weft elastic force, a user's function", [=] {
                      weft::accumulate(exec, plan, ElasticForce<T>{2, 1},
                                       weft::inputs(p->points, p->displacements), p->vectors);
                    }});
  return jobs;
}

/// Calls `body(Cell{})` for the mesh's kind of cell.
template <class Body>
auto with_kind(const Workload& mesh, const Body& body) {
  if (mesh.arity == 3) return body(weft::Triangle{});
  if (mesh.arity == 4) return body(weft::Tetrahedron{});
  return body(weft::Hexahedron{});
}
