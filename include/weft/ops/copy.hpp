#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/core/array.hpp>
#include <weft/exec/operand.hpp>

namespace weft {
namespace detail {

/// Wider items are copied in several passes.
inline constexpr int copy_width = 16;

enum class Route { within, to_device, to_host };

/// Item i is taken from item `order[i]`, if there is an order. There is none between spaces.
template <class Exec, class Word>
void copy_field(const Exec& exec, const Field<const Word, copy_width>& from,
                const Field<Word, copy_width>& to, Route route, const Index* order);

template <class T>
using WordOf =
    std::conditional_t<sizeof(T) == 1, std::uint8_t,
                       std::conditional_t<sizeof(T) == 2, std::uint16_t,
                                          std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

template <class Exec, class From, class To>
void copy_fields(const Exec& exec, const From& from, const To& to, Route route,
                 const Index* order = nullptr) {
  using Word = WordOf<typename From::Scalar>;
  static_assert(std::is_same_v<typename From::Item, typename To::Item>,
                "both sides must have the same scalar type and width");
  static_assert(sizeof(Word) == sizeof(typename From::Scalar), "scalars have at most 8 bytes");
  for (int first = 0; first < From::width; first += copy_width)
    copy_field(exec, to_field<copy_width, const Word>(from, first), to_field<copy_width, Word>(to, first),
               route, order);
}

template <class Exec, class V>
Operand<std::conditional_t<std::is_same_v<typename V::Space, Host>, Cpu, Exec>, V> operand_in_own_space(
    const Exec& exec, V view, Use use) {
  if constexpr (std::is_same_v<typename V::Space, typename Exec::Space>)
    return {exec, view, use};
  else
    return {Cpu(), view, use};
}

}  // namespace detail

/// Copies every item, between any two layouts. With `Cuda`, one side may be on the host; the call then waits.
/// The two sides have the same scalar type, width and size, and do not overlap. Throws ArgumentError if the
/// sizes differ.
template <class Exec, Viewable From, Viewable To>
void copy(const Exec& exec, const From& from, To&& to) {
  using Source = ViewOf<const From>;
  using Target = ViewOf<To>;
  using L = typename Source::LayoutType;
  using detail::Route;
  constexpr bool from_host = std::is_same_v<typename Source::Space, Host>;
  constexpr bool to_host = std::is_same_v<typename Target::Space, Host>;
  static_assert((from_host && to_host) == std::is_same_v<Exec, Cpu>,
                "copy with Cpu if both sides are on the host, and otherwise with Cuda");
  constexpr Route route = from_host == to_host ? Route::within : to_host ? Route::to_host : Route::to_device;

  detail::require_size("copy: items in the target", to.view().size(), from.view().size());
  const auto source = detail::operand_in_own_space(exec, from.view(), detail::Use::read);
  const auto target = detail::operand_in_own_space(exec, to.view(), detail::Use::write);
  if constexpr (std::is_same_v<typename Source::Item, typename Target::Item> &&
                std::is_same_v<L, typename Target::LayoutType> &&
                (std::is_same_v<L, AoS> || std::is_same_v<L, SoA>)) {
    if (from.view().data() == to.view().data()) return;
    exec.copy_bytes(to.view().data(), from.view().data(), from.view().size() * sizeof(typename Source::Item));
  } else {
    detail::copy_fields(exec, source.usable(), target.usable(), route);
  }
  if (route != Route::within) exec.synchronize();
  target.finish();
}

/// A copy of host items in a new device array, laid out as by `array_like`. Waits for it.
template <Viewable Items>
auto to_device(const Cuda& gpu, const Items& items) {
  auto array = array_like(gpu, items);
  copy(gpu, items, array);
  return array;
}

/// The same from the device to a new host array.
template <Viewable Items>
auto to_host(const Cuda& gpu, const Items& items) {
  auto array = array_like(Cpu(), items);
  copy(gpu, items, array);
  return array;
}

}  // namespace weft
