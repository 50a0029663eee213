#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <weft/topology/connectivity.hpp>

namespace weft {

/// A renumbering of `size()` items, with both directions by name. Immutable, and cheap to copy.
/// Destroying the last copy of one in device memory waits for the device.
template <class S>
class Permutation {
 public:
  using Space = S;
  using Map = View<const Index, 1, AoS, S>;

  Permutation() = default;
  /// Adopts two maps that are each other's inverse. For the library's own use.
  Permutation(detail::Buffer<Index> new_of_old, detail::Buffer<Index> old_of_new)
      : new_of_old_(std::make_shared<detail::Buffer<Index>>(std::move(new_of_old))),
        old_of_new_(std::make_shared<detail::Buffer<Index>>(std::move(old_of_new))) {}

  std::size_t size() const { return new_of_old_ ? new_of_old_->size() : 0; }
  /// Item i gets the number `new_of_old()[i]`. The view lives as long as a copy of the permutation does.
  Map new_of_old() const { return {size() > 0 ? new_of_old_->data() : nullptr, size()}; }
  /// The item that gets the number i had the number `old_of_new()[i]`.
  Map old_of_new() const { return {size() > 0 ? old_of_new_->data() : nullptr, size()}; }

  Permutation inverse() const {
    Permutation back = *this;
    std::swap(back.new_of_old_, back.old_of_new_);
    return back;
  }

 private:
  std::shared_ptr<const detail::Buffer<Index>> new_of_old_;
  std::shared_ptr<const detail::Buffer<Index>> old_of_new_;
};

/// New numbers for the vertices of a mesh and for its cells.
template <class S>
struct Ordering {
  Permutation<S> vertices;
  Permutation<S> cells;

  Ordering inverse() const { return {vertices.inverse(), cells.inverse()}; }
};

namespace detail {

template <class Exec>
Permutation<typename Exec::Space> check_permutation(const Exec& exec, const IntegerRows& old_of_new);

}  // namespace detail

/// A copy of the caller's map, in integers of 16, 32 or 64 bits. Waits for the check, and throws
/// ArgumentError if a number is out of range or repeated.
template <class Exec, Viewable Map>
Permutation<typename Exec::Space> permutation_from_old_of_new(const Exec& exec, const Map& map) {
  static_assert(ViewOf<const Map>::width == 1, "a map has one component");
  return detail::check_permutation(exec,
                                   detail::to_rows(detail::Operand(exec, map.view(), detail::Use::read)));
}

/// The same for the map in the other direction.
template <class Exec, Viewable Map>
Permutation<typename Exec::Space> permutation_from_new_of_old(const Exec& exec, const Map& map) {
  return permutation_from_old_of_new(exec, map).inverse();
}

/// The permutation that does `first`, and then `second`. Throws ArgumentError if their sizes differ.
template <class Exec>
Permutation<typename Exec::Space> compose(const Exec& exec, const Permutation<typename Exec::Space>& first,
                                          const Permutation<typename Exec::Space>& second);

/// A copy in the other memory. Waits for it.
Permutation<Device> to_device(const Cuda& gpu, const Permutation<Host>& permutation);
Permutation<Host> to_host(const Cuda& gpu, const Permutation<Device>& permutation);

}  // namespace weft
