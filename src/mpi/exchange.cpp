#include <weft/mpi/accumulate.hpp>

#include "core/access.hpp"
#include "math/element.hpp"
#include "mpi/halo_data.hpp"

namespace weft::detail {
namespace {

// In these three, items of plain AoS are `stride` apart, and the pointer is at the field's first component.

template <class T>
void pack(const Backend& exec, const SlotLists& lists, const Field<T, copy_width>& field, T* slots,
          std::size_t stride) {
  for_each(exec, lists.sent.size(), [=, sent = lists.sent.data()] WEFT_BACKEND(std::size_t slot) {
    WEFT_UNROLL
    for (int c = 0; c < copy_width; ++c)
      if (c < field.width) slots[slot * stride + c] = field.component[c][field.offset(sent[slot])];
  });
}

template <class T>
void unpack(const Backend& exec, const SlotLists& lists, const Field<T, copy_width>& field, const T* slots,
            std::size_t stride) {
  for_each_target(exec, lists, [=] WEFT_BACKEND(Index v, const Index* terms, Index count) {
    WEFT_UNROLL
    for (int c = 0; c < copy_width; ++c) {
      if (c >= field.width) continue;
      T sum = slots[terms[0] * stride + c];
      WEFT_NO_UNROLL
      for (Index j = 1; j < count; ++j) sum += slots[terms[j] * stride + c];
      field.component[c][field.offset(v)] = sum;
    }
  });
}

template <class T>
void add(const Backend& exec, const Field<T, copy_width>& field, const T* terms, std::size_t stride) {
  for_each(exec, field.size, [=] WEFT_BACKEND(std::size_t v) {
    WEFT_UNROLL
    for (int c = 0; c < copy_width; ++c)
      if (c < field.width) field.component[c][field.offset(v)] += terms[v * stride + c];
  });
}

template <class T>
struct WeightedItem {
  Vec3<T> product;
  T weight;
};

template <class T>
void pack_weighted(const Backend& exec, const SlotLists& lists, const Weighted<T>& field,
                   WeightedItem<T>* slots) {
  for_each(exec, lists.sent.size(), [=, sent = lists.sent.data()] WEFT_BACKEND(std::size_t slot) {
    const T weight = field.weights[sent[slot]];
    slots[slot] = {AnyItems<T>{field.values}.load(sent[slot]) * weight, weight};
  });
}

template <class T>
void unpack_means(const Backend& exec, const SlotLists& lists, const AnyItems<T>& means,
                  const WeightedItem<T>* slots) {
  for_each_target(exec, lists, [=] WEFT_BACKEND(Index v, const Index* terms, Index count) {
    Vec3<T> sum{};
    T weight = 0;
    for (Index j = 0; j < count; ++j) {
      sum = sum + slots[terms[j]].product;
      weight += slots[terms[j]].weight;
    }
    means.store(v, mean_or_zero(sum, weight));
  });
}

void require_item_for_each_vertex(const HaloSummary& halo, std::size_t items) {
  require_size("items for the vertices of the halo", items, halo.owners.size());
}

}  // namespace

template <class Exec, class T>
void exchange_fields(const Exec& exec, HaloSummary& halo, Exchange kind, int width,
                     const std::function<Fields<T>()>& prepare) {
  const bool is_sum = kind == Exchange::sum;
  SlotLists& lists = is_sum ? data_of(halo).sum : data_of(halo).update;
  const Call call{is_sum ? Call::sum : Call::update, width * sizeof(T),
                  2 * sizeof(T) + std::is_floating_point_v<T>};
  Fields<T> fields;
  const auto for_each_field = [&](auto* slots, const auto& kernel) {
    for (std::size_t f = 0; f < fields.size() && slots != nullptr; ++f)
      kernel(exec, lists, fields[f], slots + f * copy_width, width);
  };
  exchange_slots<T>(
      exec, data_of(halo), lists, call,
      [&](T* slots) {
        fields = prepare();
        require_item_for_each_vertex(halo, fields.front().size);
        for_each_field(slots, pack<T>);
      },
      [&](const T* slots) { for_each_field(slots, unpack<T>); });
}

template <class Exec, class T>
void add_to_fields(const Exec& exec, const T* terms, int width, const Fields<T>& sums) {
  for (std::size_t f = 0; f < sums.size() && terms != nullptr; ++f)
    add(exec, sums[f], terms + f * copy_width, width);
}

template <class Exec, class T>
void average_shared(const Exec& exec, HaloSummary& halo, int width,
                    const std::function<Weighted<T>()>& prepare) {
  using Slot = WeightedItem<T>;
  SlotLists& lists = data_of(halo).sum;
  Weighted<T> field{};
  exchange_slots<Slot>(
      exec, data_of(halo), lists, {Call::average, sizeof(Slot), static_cast<std::size_t>(width)},
      [&](Slot* slots) {
        field = prepare();
        require_item_for_each_vertex(halo, field.values.size);
        pack_weighted(exec, lists, field, slots);
      },
      [&](const Slot* slots) { unpack_means(exec, lists, AnyItems<T>{field.values}, slots); });
}

template <class T>
using Prepare = std::function<Fields<T>()>;

template void exchange_fields(const Backend&, HaloSummary&, Exchange, int, const Prepare<std::uint8_t>&);
template void exchange_fields(const Backend&, HaloSummary&, Exchange, int, const Prepare<std::uint16_t>&);
template void exchange_fields(const Backend&, HaloSummary&, Exchange, int, const Prepare<std::uint32_t>&);
template void exchange_fields(const Backend&, HaloSummary&, Exchange, int, const Prepare<std::uint64_t>&);
template void exchange_fields(const Backend&, HaloSummary&, Exchange, int, const Prepare<float>&);
template void exchange_fields(const Backend&, HaloSummary&, Exchange, int, const Prepare<double>&);
template void add_to_fields(const Backend&, const float*, int, const Fields<float>&);
template void add_to_fields(const Backend&, const double*, int, const Fields<double>&);
template void average_shared(const Backend&, HaloSummary&, int, const std::function<Weighted<float>()>&);
template void average_shared(const Backend&, HaloSummary&, int, const std::function<Weighted<double>()>&);

}  // namespace weft::detail
