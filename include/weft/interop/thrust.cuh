#pragma once

// Views over Thrust's vectors, and Thrust iterators over views. Compile with nvcc.

#include <thrust/device_ptr.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_input_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/core/make_view.hpp>

namespace weft {
namespace detail {

template <class T>
struct PointerTraits<thrust::device_ptr<T>> {
  using Space = Device;
  static T* raw(thrust::device_ptr<T> pointer) { return pointer.get(); }
};

template <class V>
struct ComponentAt {
  V view;
  int component;
  WEFT_HD typename V::Element& operator()(std::ptrdiff_t i) const { return view(i, component); }
};

template <class Item>
struct TupleToItem {
  template <class Tuple>
  WEFT_HD Item operator()(const Tuple& parts) const {
    return ::cuda::std::apply([](const auto&... part) { return Item{part...}; }, parts);
  }
};

template <class T, int... C>
struct ItemToTuple {
  WEFT_HD auto operator()(const Vec<T, sizeof...(C)>& item) const { return thrust::make_tuple(item[C]...); }
};

template <class V>
auto component_iterator(V view, int component) {
  using System = std::conditional_t<std::is_same_v<typename V::Space, Host>, thrust::host_system_tag,
                                    thrust::device_system_tag>;
  using Counter = thrust::counting_iterator<std::ptrdiff_t, System>;
  return thrust::transform_iterator<ComponentAt<V>, Counter, typename V::Element&, typename V::Scalar>(
      Counter(0), {view, component});
}

template <class V, int... C>
auto item_iterator(V view, std::integer_sequence<int, C...> /*components*/) {
  const auto parts = thrust::make_zip_iterator(component_iterator(view, C)...);
  if constexpr (std::is_const_v<typename V::Element>)
    return thrust::make_transform_iterator(parts, TupleToItem<typename V::Item>{});
  else
    return thrust::make_transform_input_output_iterator(parts, TupleToItem<typename V::Item>{},
                                                        ItemToTuple<typename V::Scalar, C...>{});
}

}  // namespace detail

/// A Thrust iterator at the first item. It reads and writes `Vec`s, and algorithms run where the view is.
template <Viewable V>
auto items_begin(V&& items) {
  return detail::item_iterator(items.view(), std::make_integer_sequence<int, ViewOf<V>::width>{});
}

template <Viewable V>
auto items_end(V&& items) {
  return items_begin(items) + static_cast<std::ptrdiff_t>(items.view().size());
}

}  // namespace weft
