#pragma once

// Views over the caller's memory. None of these copies; the memory must outlive the view.

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <weft/core/error.hpp>
#include <weft/core/view.hpp>

namespace weft {
namespace detail {

/// How a container's pointer becomes a raw one, and where it points. Thrust's is in interop/thrust.cuh.
template <class Pointer>
struct PointerTraits;

template <class T>
struct PointerTraits<T*> {
  using Space = Host;
  static T* raw(T* pointer) { return pointer; }
};

template <class M>
concept Matrix = requires(M& matrix) { matrix.data() + matrix.rowStride() + matrix.colStride(); };

template <class C>
concept Container = !Matrix<C> && !Viewable<C> && requires(C& items) { items.data() + items.size(); };

/// An expression such as a block or a transpose may be a temporary; a matrix that owns its memory may not.
template <class M>
concept LastingMatrix = Matrix<M> && (std::is_lvalue_reference_v<M> ||
                                      !std::is_base_of_v<typename M::PlainObject, std::remove_const_t<M>>);

template <Container C>
using TraitsOf = PointerTraits<decltype(std::declval<C&>().data())>;

/// The scalar type and the count of a number, a C array, or a record with `[]` such as std::array or Vec.
template <class Record>
struct Scalars {
  using Type = std::remove_reference_t<decltype(std::declval<Record&>()[0])>;
  static constexpr int count = sizeof(Record) / sizeof(Type);
};
template <class Number>
  requires std::is_arithmetic_v<Number>
struct Scalars<Number> {
  using Type = Number;
  static constexpr int count = 1;
};

inline std::size_t whole_items(std::size_t scalars, std::size_t width) {
  require_size("view: scalars left over after the last whole item", scalars % width, 0);
  return scalars / width;
}

}  // namespace detail

/// `size` items at `data`: `view<3>(p, n)`, `view<3, SoA, Device>(p, n)`, `view<3>(p, n, Strided{8})`.
/// Throws ArgumentError if `data` is null or lacks the alignment that the layout promises.
template <int N, Layout L = AoS, class Space = Host, class T>
View<T, N, L, Space> view(T* data, std::size_t size, L layout = {}) {
  if (data == nullptr && size > 0) throw ArgumentError("view: the pointer is null, but the size is not zero");
  detail::require_size("view: bytes by which the pointer is misaligned for this layout",
                       reinterpret_cast<std::uintptr_t>(data) % detail::item_alignment<L, T, N>(), 0);
  return {data, size, layout};
}

/// A container of scalars, or of records of scalars, as items of `N`: `view<3>(coordinates)`.
/// Throws ArgumentError if the scalars do not make whole items.
template <int N, Layout L = AoS, detail::Container C>
auto view(C& items) {
  static_assert(std::is_same_v<L, AoS> || std::is_same_v<L, SoA>,
                "this layout has gaps, so the container does not tell the item count: use view(data, size)");
  auto* records = detail::TraitsOf<C>::raw(items.data());
  using Scalars = detail::Scalars<std::remove_pointer_t<decltype(records)>>;
  static_assert(Scalars::count == 1 || (Scalars::count == N && std::is_same_v<L, AoS>),
                "the container's records must be numbers, or N numbers each in AoS");
  return view<N, L, typename detail::TraitsOf<C>::Space>(
      reinterpret_cast<typename Scalars::Type*>(records),
      detail::whole_items(items.size() * Scalars::count, N));
}

/// The same for a span, which may be a temporary.
template <int N, Layout L = AoS, class Record, std::size_t Extent>
auto view(std::span<Record, Extent>&& items) {
  return view<N, L>(items);
}

/// The rows of an Eigen matrix, map or block, in either storage order. For columns, pass `m.transpose()`.
/// A vector type, such as VectorXd, holds x0 y0 z0 x1 and so on. Throws ArgumentError if a matrix does not
/// have `N` columns, or a vector whole items.
template <int N, detail::LastingMatrix M>
auto view(M&& matrix) {
  if constexpr (std::remove_cvref_t<M>::IsVectorAtCompileTime) {
    return view<N>(matrix.data(), detail::whole_items(matrix.size(), N),
                   Strided{N * matrix.innerStride(), matrix.innerStride()});
  } else {
    detail::require_size("view: columns of the matrix", matrix.cols(), N);
    return view<N>(matrix.data(), matrix.rows(), Strided{matrix.rowStride(), matrix.colStride()});
  }
}

/// One member of `size` interleaved records. The member is a number, or an array or vector of numbers.
template <class Space = Host, class Record, class Member>
auto view(Record* records, std::size_t size, Member std::remove_const_t<Record>::* member) {
  using Scalars = detail::Scalars<std::conditional_t<std::is_const_v<Record>, const Member, Member>>;
  using T = typename Scalars::Type;
  static_assert(sizeof(Record) % sizeof(T) == 0, "packed records leave the member misaligned");
  T* first = records == nullptr ? nullptr : reinterpret_cast<T*>(&(records->*member));
  return view<Scalars::count, Strided, Space>(first, size, Strided{sizeof(Record) / sizeof(T)});
}

/// The same for a container: `view(vertices, &Vertex::position)`.
template <detail::Container C, class Record, class Member>
auto view(C& records, Member Record::* member) {
  using Traits = detail::TraitsOf<C>;
  using Stored = std::remove_cvref_t<decltype(*Traits::raw(records.data()))>;
  return view<typename Traits::Space>(Traits::raw(records.data()), records.size(),
                                      static_cast<Member Stored::*>(member));
}

/// One array for each component: `separate_view(n, x, y, z)`.
template <class Space = Host, class T, std::same_as<T>... More>
auto separate_view(std::size_t size, T* first, More*... more) {
  return View<T, 1 + sizeof...(More), Separate, Space>({first, more...}, size);
}

/// The same for containers: `separate_view(x, y, z)`. Throws ArgumentError if their sizes differ.
template <detail::Container C, std::same_as<C>... More>
auto separate_view(C& first, More&... more) {
  using Traits = detail::TraitsOf<C>;
  (detail::require_size("separate_view: size of a later array", more.size(), first.size()), ...);
  return separate_view<typename Traits::Space>(first.size(), Traits::raw(first.data()),
                                               Traits::raw(more.data())...);
}

}  // namespace weft
