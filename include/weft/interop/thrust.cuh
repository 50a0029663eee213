#pragma once

// Views over Thrust's vectors, and Thrust iterators over views. Compile with nvcc.

#include <thrust/device_ptr.h>
#include <thrust/iterator/iterator_facade.h>
#include <thrust/version.h>

#include <cstddef>
#include <type_traits>
#include <weft/core/make_view.hpp>

namespace weft {
namespace detail {

template <class T>
struct PointerTraits<thrust::device_ptr<T>> {
  using Space = Device;
  static T* raw(thrust::device_ptr<T> pointer) { return pointer.get(); }
};

/// Stands for an item whose components need not be adjacent. Assigning and swapping act on the item.
template <class V>
class ItemReference {
  using Item = typename V::Item;

 public:
  WEFT_HD ItemReference(V view, std::ptrdiff_t index) : view_(view), index_(index) {}
  ItemReference(const ItemReference&) = default;

  WEFT_HD operator Item() const { return view_.load(index_); }
  WEFT_HD typename V::Element& operator[](int c) const { return view_(index_, c); }

  WEFT_HD const ItemReference& operator=(const Item& item) const {
    view_.store(index_, item);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the item is loaded before it is stored
  WEFT_HD const ItemReference& operator=(const ItemReference& other) const { return *this = Item(other); }

  WEFT_HD friend void swap(ItemReference a, ItemReference b) noexcept {
    const Item first = a;
    a = b;
    b = first;
  }

 private:
  V view_;
  std::ptrdiff_t index_;
};

template <class Iterator, class V>
using ItemFacade = thrust::iterator_facade<
    Iterator, typename V::Item,
    std::conditional_t<std::is_same_v<typename V::Space, Host>, thrust::host_system_tag,
                       thrust::device_system_tag>,
    thrust::random_access_traversal_tag,
    std::conditional_t<std::is_const_v<typename V::Element>, typename V::Item, ItemReference<V>>>;

}  // namespace detail

/// Reads and writes a view's items as `Vec`s. Algorithms run on the side that the view is on.
template <class V>
class ItemIterator : public detail::ItemFacade<ItemIterator<V>, V> {
 public:
  ItemIterator() = default;
  WEFT_HD ItemIterator(V view, std::ptrdiff_t index) : view_(view), index_(index) {}

 private:
  friend class thrust::iterator_core_access;

  WEFT_HD typename detail::ItemFacade<ItemIterator, V>::reference dereference() const {
    return detail::ItemReference<V>(view_, index_);
  }
  WEFT_HD bool equal(const ItemIterator& other) const { return index_ == other.index_; }
  WEFT_HD std::ptrdiff_t distance_to(const ItemIterator& other) const { return other.index_ - index_; }
  WEFT_HD void advance(std::ptrdiff_t steps) { index_ += steps; }
  WEFT_HD void increment() { ++index_; }
  WEFT_HD void decrement() { --index_; }

  V view_;
  std::ptrdiff_t index_ = 0;
};

/// Iterators refer to the items' memory. Thrust's execution policy chooses the stream.
template <Lasting V>
ItemIterator<ViewOf<V>> items_begin(V&& items) {
  return {items.view(), 0};
}

template <Lasting V>
ItemIterator<ViewOf<V>> items_end(V&& items) {
  return {items.view(), static_cast<std::ptrdiff_t>(items.view().size())};
}

}  // namespace weft

// Thrust writes through a stand-in only if it is on this list, which has no public form.
THRUST_NAMESPACE_BEGIN
namespace detail {
template <class V>
#if THRUST_VERSION >= 300100
inline constexpr bool is_proxy_reference_v<weft::detail::ItemReference<V>> = true;
#else
struct is_proxy_reference<weft::detail::ItemReference<V>> : true_type {
};
#endif
}  // namespace detail
THRUST_NAMESPACE_END
