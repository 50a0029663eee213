#pragma once

// Exchanges between the ranks of a halo. All ranks make the same calls in the same order, with the same
// scalar type and width; layouts may differ. A view has an item for each vertex. If a rank breaks these
// rules, all throw ArgumentError and nothing is sent. On the GPU, each call waits for its stream.

#include <optional>
#include <vector>
#include <weft/exec/sum.hpp>
#include <weft/mpi/halo.hpp>
#include <weft/ops/copy.hpp>

namespace weft {
namespace detail {

enum class Exchange { update, sum };

/// A view in runs of `copy_width` components.
template <class T>
using Fields = std::vector<Field<T, copy_width>>;

/// Integers add as unsigned words do.
template <class T>
using Summand = std::conditional_t<std::is_floating_point_v<T>, T, WordOf<T>>;

template <class T, class V>
Fields<T> to_fields(const V& view) {
  static_assert(sizeof(T) == sizeof(typename V::Scalar) && sizeof(T) <= 8, "scalars have at most 8 bytes");
  Fields<T> fields;
  for (int first = 0; first < V::width; first += copy_width)
    fields.push_back(to_field<copy_width, T>(view, first));
  return fields;
}

/// `prepare` does all that can fail on one rank alone, and returns what to exchange.
template <class Exec, class T>
void exchange_fields(const Exec& exec, HaloSummary& halo, Exchange kind, int width,
                     const std::function<Fields<T>()>& prepare);

/// Runs `local_work`, and then exchanges the view that it returns.
template <class Exec, class Work>
void exchange_after(const Exec& exec, HaloSummary& halo, Exchange kind, const Work& local_work) {
  using V = decltype(local_work());
  using T = Summand<typename V::Scalar>;
  std::optional<Operand<Exec, V>> items;
  exchange_fields<Exec, T>(exec, halo, kind, V::width, [&] {
    return to_fields<T>(items.emplace(exec, local_work(), Use::update).usable());
  });
  if (items) items->finish();
}

double sum_over_ranks(HaloSummary& halo, const std::function<double()>& own);

template <class Value>
struct OwnedValue {
  const int* owners;
  int rank;
  Value value;
  WEFT_HD double operator()(std::size_t v) const { return owners[v] == rank ? value(v) : 0.0; }
};

}  // namespace detail

namespace mpi {

/// Gives each shared vertex the item that its owner has.
template <class Exec, Viewable Items>
void halo_update(const Exec& exec, const Halo<typename Exec::Space>& halo, Items&& items) {
  detail::exchange_after(exec, halo.data(), detail::Exchange::update, [&] { return items.view(); });
}

/// Gives each shared vertex the sum of its items on all ranks. They are added in the order of the ranks, so
/// each gets the same bits.
template <class Exec, Viewable Items>
void halo_sum(const Exec& exec, const Halo<typename Exec::Space>& halo, Items&& items) {
  static_assert(!std::is_same_v<typename ViewOf<Items>::Scalar, bool>, "halo_sum: use an integer, not bool");
  detail::exchange_after(exec, halo.data(), detail::Exchange::sum, [&] { return items.view(); });
}

/// The sum of `value(v)` over the whole mesh, with each vertex counted by its owner alone: for norms and
/// inner products. `value` is as for `weft::sum`. All ranks get the same result.
template <class Exec, class Value>
double owned_sum(const Exec& exec, const Halo<typename Exec::Space>& halo, const Value& value) {
  return detail::sum_over_ranks(halo.data(), [&] {
    return weft::sum<double>(exec, halo.vertex_count(),
                             detail::OwnedValue<Value>{halo.owners().data(), halo.rank(), value});
  });
}

}  // namespace mpi
}  // namespace weft
