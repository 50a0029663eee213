#include <weft/ops/fem.hpp>

#include "core/checks.hpp"
#include "exec/backend.hpp"
#include "math/element.hpp"
#include "ops/kernels.hpp"

namespace weft::detail {
namespace {

template <class T>
struct AnyPoints : AnyItems<const T> {
  static constexpr int width = 3;
};

template <class T>
struct AnyNumbers {
  using Scalar = std::remove_const_t<T>;
  static constexpr int width = 1;
  Field<T, 1> field;

  WEFT_HD Vec<Scalar, 1> load(std::size_t i) const { return {field.component[0][field.offset(i)]}; }
  WEFT_HD void store(std::size_t i, const Vec<Scalar, 1>& item) const {
    field.component[0][field.offset(i)] = item[0];
  }
};

template <class T>
struct Coefficients : AnyNumbers<const T> {
  WEFT_HD Vec<T, 1> load(std::size_t i) const {
    return this->field.width == 0 ? Vec<T, 1>{1} : AnyNumbers<const T>::load(i);
  }
};

/// Stores three sums divided by the fourth, and that too if there is a place for it.
template <class T>
struct Averages {
  using Scalar = T;
  static constexpr int width = 4;
  AnyItems<T> items;
  T* weights;

  WEFT_HD static Vec<T, 4> load(std::size_t /*i*/) { return {}; }
  WEFT_HD void store(std::size_t i, const Vec<T, 4>& sums) const {
    items.store(i, mean_or_zero(value_at<0, 3>(sums), sums[3]));
    if (weights != nullptr) weights[i] = sums[3];
  }
};

template <class Cell, class T, int N>
PerVertex<AnyPoints<T>> checked_points(const char* function, const Field<const T>& points,
                                       std::size_t vertex_count, const Field<T, N>& results,
                                       std::size_t result_count) {
  check_operands(function, points, vertex_count, results, result_count);
  if (LinearElement<T, Cell>::axes == 3) require_count(function, "components of the points", points.width, 3);
  return {{{points}}};
}

template <class T>
PerVertex<AnyNumbers<const T>> checked_values(const char* function, const CellPatches& plan,
                                              const Field<const T, 1>& values) {
  require_count(function, "values", values.size, plan.vertex_count);
  return {{values}};
}

/// Without a coefficient, nothing needs the caller's numbers of the cells.
template <class T>
CellPatches plan_for(CellPatches plan, const Field<const T, 1>& coefficient) {
  if (coefficient.width == 0) plan.cells = nullptr;
  return plan;
}

template <class T>
PerCell<Coefficients<T>> checked_coefficient(const char* function, const CellPatches& plan,
                                             const Field<const T, 1>& coefficient,
                                             const Field<T, 1>& results) {
  if (coefficient.width > 0) require_count(function, "per_cell items", coefficient.size, plan.cell_count);
  if (share_a_start(coefficient, results))
    throw ArgumentError(function + std::string(": the output would overwrite the per_cell input"));
  return {{{coefficient}}};
}

}  // namespace

template <class Cell, class Exec, class T>
void LinearElements<Cell, Exec, T>::volumes(const Exec& exec, const Points& points, const CellList& cells,
                                            const Field<T, 1>& volumes) {
  checked_points<Cell>("cell_volumes", points, cells.vertex_count, volumes, cells.size);
  require_count("cell_volumes", "numbers in each item of the cells", cells.arity, Cell::corners);
  write_volumes<Cell>(exec, points, cells, volumes);
}

template <class Cell, class Exec, class T>
void LinearElements<Cell, Exec, T>::mass(const Exec& exec, const CellPatches& plan, const Points& points,
                                         const Numbers& coefficient, const Field<T, 1>& masses, Write write) {
  const char* name = "lumped_mass";
  accumulate<Cell::corners>(
      exec, plan_for(plan, coefficient), typename LinearElement<T, Cell>::Mass{},
      inputs(checked_points<Cell>(name, points, plan.vertex_count, masses, plan.vertex_count),
             checked_coefficient(name, plan, coefficient, masses)),
      AnyNumbers<T>{masses}, write);
}

template <class Cell, class Exec, class T>
void LinearElements<Cell, Exec, T>::gradient(const Exec& exec, const CellPatches& plan, const Points& points,
                                             const Numbers& values, const Field<T>& gradients, T* volumes) {
  const char* name = "vertex_gradients";
  accumulate<Cell::corners>(
      exec, plan, typename LinearElement<T, Cell>::WeightedGradient{},
      inputs(checked_points<Cell>(name, points, plan.vertex_count, gradients, plan.vertex_count),
             checked_values(name, plan, values)),
      Averages<T>{{gradients}, volumes}, Write::set);
}

template <class Cell, class Exec, class T>
void LinearElements<Cell, Exec, T>::stiffness(const Exec& exec, const CellPatches& plan, const Points& points,
                                              const Numbers& coefficient, const Numbers& values,
                                              const Field<T, 1>& results, Write write) {
  const char* name = "apply_stiffness";
  accumulate<Cell::corners>(
      exec, plan_for(plan, coefficient), typename LinearElement<T, Cell>::Stiffness{},
      inputs(checked_points<Cell>(name, points, plan.vertex_count, results, plan.vertex_count),
             checked_values(name, plan, values), checked_coefficient(name, plan, coefficient, results)),
      AnyNumbers<T>{results}, write);
}

template struct LinearElements<Triangle, Backend, float>;
template struct LinearElements<Triangle, Backend, double>;
template struct LinearElements<Quad, Backend, float>;
template struct LinearElements<Quad, Backend, double>;
template struct LinearElements<Tetrahedron, Backend, float>;
template struct LinearElements<Tetrahedron, Backend, double>;
template struct LinearElements<Hexahedron, Backend, float>;
template struct LinearElements<Hexahedron, Backend, double>;

}  // namespace weft::detail
