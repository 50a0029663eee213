#pragma once

// Linear finite elements, precompiled for triangles, quads, tetrahedra and hexahedra. Quads and hexahedra are
// integrated at two Gauss points in each direction. Triangles and quads may lie in a plane or in space.
//
// All views are double, or all are float with edges between 1e-9 and 1e9. Gradients and stiffness need convex
// cells. A cell that is inside out counts as if it were not, and one with no volume adds nothing. None of the
// functions waits. Each throws ArgumentError if a size does not match, if the output is the points or a
// per_cell input, or if a volume's points have only two components.

#include <type_traits>
#include <weft/plan/accumulate.hpp>

namespace weft {
namespace detail {

template <class Cell, class Exec, class T>
struct LinearElements {
  using Points = Field<const T>;
  using Numbers = Field<const T, 1>;

  static void volumes(const Exec& exec, const Points& points, const CellList& cells,
                      const Field<T, 1>& volumes);
  /// A `coefficient` of no width is 1 everywhere.
  static void mass(const Exec& exec, const CellPatches& plan, const Points& points,
                   const Numbers& coefficient, const Field<T, 1>& masses, Write write);
  static void gradient(const Exec& exec, const CellPatches& plan, const Points& points, const Numbers& values,
                       const Field<T>& gradients, T* volumes);
  static void stiffness(const Exec& exec, const CellPatches& plan, const Points& points,
                        const Numbers& coefficient, const Numbers& values, const Field<T, 1>& results,
                        Write write);
};

template <class Cell, class Exec, class Points>
auto linear_elements() {
  static_assert(
      std::is_same_v<Cell, Triangle> || std::is_same_v<Cell, Quad> || std::is_same_v<Cell, Tetrahedron> ||
          std::is_same_v<Cell, Hexahedron>,
      "this is built in for triangles, quads, tetrahedra and hexahedra: for others, use accumulate");
  return LinearElements<Cell, Exec, typename ViewOf<const Points>::Scalar>{};
}

template <class Points, class Exec, class V>
auto numbers_operand(const Exec& exec, const V& view, Use use = Use::read) {
  static_assert(V::width == 1 && std::is_same_v<typename V::Scalar, typename ViewOf<const Points>::Scalar>,
                "expected one number for each item, of the points' scalar type");
  return Operand(exec, view, use);
}

/// `volumes` is null, or gets what the gradient at each vertex was averaged by.
template <class Exec, class Cell, class Points, class Values, class Gradients>
void gradients_and_volumes(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan,
                           const Points& points, const Values& values, const Gradients& gradients,
                           typename Gradients::Scalar* volumes) {
  static_assert(std::is_same_v<typename ViewOf<const Points>::Item, typename Gradients::Item>,
                "points and gradients must have the same scalar type and width");
  const Operand to(exec, gradients, Use::write);
  linear_elements<Cell, Exec, Points>().gradient(
      exec, plan.patches(), points_operand(exec, points).input(),
      numbers_operand<Points>(exec, values.view()).template input<1>(), to.output(), volumes);
  to.finish();
}

}  // namespace detail

/// The volume of each cell, or the area of a triangle or quad: `cell_volumes<Tetrahedron>(...)`. The cells
/// were given as items of `Cell::corners` numbers.
template <class Cell, class Exec, Viewable Points, Viewable Volumes>
void cell_volumes(const Exec& exec, const Points& points, const Connectivity<typename Exec::Space>& cells,
                  Volumes&& volumes) {
  const auto to = detail::numbers_operand<Points>(exec, volumes.view(), detail::Use::write);
  detail::linear_elements<Cell, Exec, Points>().volumes(exec, detail::points_operand(exec, points).input(),
                                                        cells.list(), to.template output<1>());
  to.finish();
}

namespace detail {

struct NoCoefficient {};

/// Calls `body` with the field of a `per_cell` view, or with an empty one.
template <class Points, class Exec, class Coefficient, class Body>
void with_coefficient(const Exec& exec, const Coefficient& coefficient, const Body& body) {
  if constexpr (std::is_same_v<Coefficient, NoCoefficient>)
    body(Field<const typename ViewOf<const Points>::Scalar, 1>{});
  else
    body(numbers_operand<Points>(exec, coefficient.items).template input<1>());
}

template <class Coefficient>
inline constexpr bool is_coefficient = std::is_same_v<Coefficient, NoCoefficient>;
template <class V>
inline constexpr bool is_coefficient<PerCell<V>> = true;

constexpr Use use_for(Write write) { return write == Write::add ? Use::update : Use::write; }

}  // namespace detail

/// The row sums of the mass matrix: one number for each vertex. `density` is `per_cell(view)`.
template <class Exec, class Cell, Viewable Points, class Density, Viewable Masses>
  requires detail::is_coefficient<Density>
void lumped_mass(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                 const Density& density, Masses&& masses, Write write = Write::set) {
  const auto to = detail::numbers_operand<Points>(exec, masses.view(), detail::use_for(write));
  detail::with_coefficient<Points>(exec, density, [&](const auto& field) {
    detail::linear_elements<Cell, Exec, Points>().mass(exec, plan.patches(),
                                                       detail::points_operand(exec, points).input(), field,
                                                       to.template output<1>(), write);
  });
  to.finish();
}

/// The same with a density of 1.
template <class Exec, class Cell, Viewable Points, Viewable Masses>
void lumped_mass(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                 Masses&& masses, Write write = Write::set) {
  lumped_mass(exec, plan, points, detail::NoCoefficient{}, masses, write);
}

/// The gradient of one number for each vertex, averaged over the cells at each vertex by the volume that they
/// add to its lumped mass. It has as many components as the points, and is zero where there is no volume.
template <class Exec, class Cell, Viewable Points, Viewable Values, Viewable Gradients>
void vertex_gradients(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan,
                      const Points& points, const Values& values, Gradients&& gradients) {
  detail::gradients_and_volumes(exec, plan, points, values, gradients.view(), nullptr);
}

/// The stiffness matrix of −div(k grad u) times `values`, without the matrix. `coefficient` is `per_cell(k)`.
/// `results` may be `values`.
template <class Exec, class Cell, Viewable Points, class Coefficient, Viewable Values, Viewable Results>
  requires detail::is_coefficient<Coefficient>
void apply_stiffness(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                     const Coefficient& coefficient, const Values& values, Results&& results,
                     Write write = Write::set) {
  const auto to = detail::numbers_operand<Points>(exec, results.view(), detail::use_for(write));
  detail::with_coefficient<Points>(exec, coefficient, [&](const auto& field) {
    detail::linear_elements<Cell, Exec, Points>().stiffness(
        exec, plan.patches(), detail::points_operand(exec, points).input(), field,
        detail::numbers_operand<Points>(exec, values.view()).template input<1>(), to.template output<1>(),
        write);
  });
  to.finish();
}

/// The same with k = 1.
template <class Exec, class Cell, Viewable Points, Viewable Values, Viewable Results>
void apply_stiffness(const Exec& exec, const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                     const Values& values, Results&& results, Write write = Write::set) {
  apply_stiffness(exec, plan, points, detail::NoCoefficient{}, values, results, write);
}

}  // namespace weft
