#pragma once

// Applying permutations to the caller's memory, in any layout. Each function throws ArgumentError, and
// changes nothing, if a size does not match or an index is out of range. On the GPU, those that take
// indices wait for their check, and the others are queued.

#include <weft/ops/copy.hpp>
#include <weft/reorder/permutation.hpp>

namespace weft {
namespace detail {

/// `list` holds what `ids` and `offsets` do.
template <class Exec>
void rewrite_cells(const Exec& exec, const CellList& list, const Ordering<typename Exec::Space>& ordering,
                   const IntegerRows& ids, const IntegerRows& offsets);

template <class Exec>
void relabel_rows(const Exec& exec, const Permutation<typename Exec::Space>& permutation,
                  const IntegerRows& ids);

}  // namespace detail

/// Copies each item of `from` to its new place in `to`. The two do not overlap.
template <class Exec, Viewable From, Viewable To>
void permute(const Exec& exec, const Permutation<typename Exec::Space>& permutation, const From& from,
             To&& to) {
  detail::require_size("permute: items", from.view().size(), permutation.size());
  detail::require_size("permute: items in the target", to.view().size(), permutation.size());
  const detail::Operand source(exec, from.view(), detail::Use::read);
  const detail::Operand target(exec, to.view(), detail::Use::write);
  detail::copy_fields(exec, source.usable(), target.usable(), detail::Route::within,
                      permutation.old_of_new().data());
  target.finish();
}

/// Moves each item to its new place, through a temporary copy.
template <class Exec, Viewable Items>
void permute(const Exec& exec, const Permutation<typename Exec::Space>& permutation, Items&& items) {
  using V = ViewOf<Items>;
  const std::size_t size = items.view().size();
  const detail::Buffer<typename V::Scalar> memory(exec, size * V::width);
  const View<typename V::Scalar, V::width, AoS, typename V::Space> before(memory.data(), size);
  copy(exec, items, before);
  permute(exec, permutation, before, items);
}

/// Replaces each number in `ids` by its new one: for lists of boundary vertices and the like.
template <class Exec, Viewable Ids>
void relabel(const Exec& exec, const Permutation<typename Exec::Space>& permutation, Ids&& ids) {
  const detail::Operand labels(exec, ids.view(), detail::Use::update);
  detail::relabel_rows(exec, permutation, detail::to_rows(labels));
  labels.finish();
}

/// Moves each cell to its new place, and relabels its vertices. The order of its corners stays. `ids` has one
/// item for each cell. `Faces`, `Connectivity` and plans of these cells must be made again.
template <class Exec, Viewable Ids>
void renumber_cells(const Exec& exec, const Ordering<typename Exec::Space>& ordering, Ids&& ids) {
  const detail::Operand corners(exec, ids.view(), detail::Use::update);
  const detail::IntegerRows rows = detail::to_rows(corners);
  detail::rewrite_cells(exec, detail::check_cells(exec, rows, {}, ordering.vertices.size()).list(), ordering,
                        rows, {});
  corners.finish();
}

/// The same for mixed cells, as `connectivity` takes them.
template <class Exec, Viewable Ids, Viewable Offsets>
void renumber_cells(const Exec& exec, const Ordering<typename Exec::Space>& ordering, Ids&& corners,
                    Offsets&& offsets) {
  const auto cells = connectivity(exec, corners, offsets, ordering.vertices.size());
  const detail::Operand ids(exec, corners.view(), detail::Use::write);
  const detail::Operand starts(exec, offsets.view(), detail::Use::write);
  detail::rewrite_cells(exec, cells.list(), ordering, detail::to_rows(ids), detail::to_rows(starts));
  ids.finish();
  starts.finish();
}

}  // namespace weft
