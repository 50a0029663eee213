#pragma once

// `accumulate` and the functions of ops/fem.hpp over the cells of all ranks. Each cell is on one rank, and
// `plan` holds those of this one. Inputs on vertices agree wherever a vertex is shared, and so do the
// results, bit for bit. The rules of exchange.hpp hold; after an error, results that were to be set are
// undefined.

#include <weft/core/make_view.hpp>
#include <weft/mpi/exchange.hpp>
#include <weft/ops/fem.hpp>

namespace weft {
namespace detail {

/// `terms` is plain AoS.
template <class Exec, class T>
void add_to_fields(const Exec& exec, const T* terms, int width, const Fields<T>& sums);

/// Sets `results` to the sum over all ranks of what `local_sums(view)` writes, or adds that to them.
template <class Exec, class Results, class LocalSums>
void sum_shares(const Exec& exec, HaloSummary& halo, const Results& results, Write write,
                const LocalSums& local_sums) {
  using T = typename Results::Scalar;
  if (write == Write::set)
    return exchange_after(exec, halo, Exchange::sum, [&] { return local_sums(results), results; });
  // What the results hold is on every rank that shares a vertex, so it must stay out of the exchange.
  Buffer<T> sums;
  exchange_after(exec, halo, Exchange::sum, [&] {
    sums = Buffer<T>(exec, results.size() * Results::width);
    const View<T, Results::width, AoS, typename Exec::Space> items(sums.data(), results.size());
    return local_sums(items), items;
  });
  const Operand to(exec, results, Use::update);
  add_to_fields(exec, sums.data(), Results::width, to_fields<T>(to.usable()));
  to.finish();
}

template <class T>
struct Weighted {
  Field<T> values;
  const T* weights;
};

/// Gives each shared vertex the weighted mean over its ranks.
template <class Exec, class T>
void average_shared(const Exec& exec, HaloSummary& halo, int width,
                    const std::function<Weighted<T>()>& prepare);

}  // namespace detail

namespace mpi {

template <class Exec, class Cell, class Element, class... Input, Viewable Results>
void accumulate(const Exec& exec, const Halo<typename Exec::Space>& halo,
                const CellPlan<Cell, typename Exec::Space>& plan, const Element& element,
                const detail::InputList<0, Input...>& inputs, Results&& results, Write write = Write::set) {
  detail::sum_shares(exec, halo.data(), results.view(), write,
                     [&](const auto& sums) { weft::accumulate(exec, plan, element, inputs, sums); });
}

template <class Exec, class Cell, Viewable Points, class Density, Viewable Masses>
  requires detail::is_coefficient<Density>
void lumped_mass(const Exec& exec, const Halo<typename Exec::Space>& halo,
                 const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                 const Density& density, Masses&& masses, Write write = Write::set) {
  detail::sum_shares(exec, halo.data(), masses.view(), write,
                     [&](const auto& sums) { weft::lumped_mass(exec, plan, points, density, sums); });
}

template <class Exec, class Cell, Viewable Points, Viewable Masses>
void lumped_mass(const Exec& exec, const Halo<typename Exec::Space>& halo,
                 const CellPlan<Cell, typename Exec::Space>& plan, const Points& points, Masses&& masses,
                 Write write = Write::set) {
  mpi::lumped_mass(exec, halo, plan, points, detail::NoCoefficient{}, masses, write);
}

template <class Exec, class Cell, Viewable Points, class Coefficient, Viewable Values, Viewable Results>
  requires detail::is_coefficient<Coefficient>
void apply_stiffness(const Exec& exec, const Halo<typename Exec::Space>& halo,
                     const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                     const Coefficient& coefficient, const Values& values, Results&& results,
                     Write write = Write::set) {
  detail::sum_shares(exec, halo.data(), results.view(), write, [&](const auto& sums) {
    weft::apply_stiffness(exec, plan, points, coefficient, values, sums);
  });
}

template <class Exec, class Cell, Viewable Points, Viewable Values, Viewable Results>
void apply_stiffness(const Exec& exec, const Halo<typename Exec::Space>& halo,
                     const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                     const Values& values, Results&& results, Write write = Write::set) {
  mpi::apply_stiffness(exec, halo, plan, points, detail::NoCoefficient{}, values, results, write);
}

template <class Exec, class Cell, Viewable Points, Viewable Values, Viewable Gradients>
void vertex_gradients(const Exec& exec, const Halo<typename Exec::Space>& halo,
                      const CellPlan<Cell, typename Exec::Space>& plan, const Points& points,
                      const Values& values, Gradients&& gradients) {
  using V = ViewOf<Gradients>;
  using T = typename V::Scalar;
  std::optional<detail::Operand<Exec, V>> to;
  detail::Buffer<T> masses;
  detail::average_shared<Exec, T>(exec, halo.data(), V::width, [&] {
    to.emplace(exec, gradients.view(), detail::Use::write);
    masses = detail::Buffer<T>(exec, plan.vertex_count());
    detail::gradients_and_volumes(exec, plan, points, values, to->usable(), masses.data());
    return detail::Weighted<T>{to->output(), masses.data()};
  });
  if (to) to->finish();
}

}  // namespace mpi
}  // namespace weft
