#include <weft/ops/permute.hpp>

#include "topology/cell_access.hpp"
#include "topology/check_ids.hpp"
#include "topology/integer_rows.hpp"

namespace weft::detail {
namespace {

/// Cells of the usual widths move as items.
template <Index Arity>
void move_cells(const Backend& exec, const FixedCells<Arity>& cells, std::size_t count, const Index* old_cell,
                const Index* /*starts*/, Index* moved) {
  copy_fields(exec, View<const Index, Arity>(cells.ids, count), View<Index, Arity>(moved, count),
              Route::within, old_cell);
}

/// `starts` is null if all cells have one length.
void move_cells(const Backend& exec, const CellList& cells, std::size_t count, const Index* old_cell,
                const Index* starts, Index* moved) {
  for_each(exec, count, [=] WEFT_BACKEND(std::size_t c) {
    if (c + items_ahead < count) prefetch(cells[old_cell[c + items_ahead]].begin());
    Index* to = moved + (starts == nullptr ? cells.start(c) : starts[c]);
    for (const Index v : cells[old_cell[c]]) *to++ = v;
  });
}

/// Four at a time, so that their loads overlap. `to` may be `from`.
void relabel_packed(const Backend& exec, const Index* from, std::size_t count, const Index* new_of_old,
                    Index* to) {
  for_each(exec, divide_up(count, 4), [=] WEFT_BACKEND(std::size_t group) {
    const std::size_t first = 4 * group;
    if (first + 4 > count) {
      for (std::size_t i = first; i < count; ++i) to[i] = new_of_old[from[i]];
      return;
    }
    Index renamed[4];
    for (int k = 0; k < 4; ++k) renamed[k] = new_of_old[from[first + k]];
    for (int k = 0; k < 4; ++k) to[first + k] = renamed[k];
  });
}

void require_room(const IntegerRows& ids, std::size_t count) {
  if (const Integers& type = ids.parts.front(); type.bytes < 8)
    require_at_most("vertices, for indices of this type,", count,
                    std::size_t{1} << (8 * type.bytes - (type.is_signed ? 1 : 0)));
}

/// `packed` is spoilt.
void store_relabelled(const Backend& exec, const Buffer<Index>& packed, const Index* new_of_old,
                      const IntegerRows& ids) {
  auto* direct = const_cast<Index*>(packed_already(ids));
  relabel_packed(exec, packed.data(), packed.size(), new_of_old, direct == nullptr ? packed.data() : direct);
  if (direct == nullptr) unpack(exec, packed.data(), ids);
}

}  // namespace

template <class Exec>
void relabel_rows(const Exec& exec, const Permutation<typename Exec::Space>& permutation,
                  const IntegerRows& ids) {
  check_ids(exec, ids, permutation.size(), "relabel: entry", "has the number", "items in the permutation");
  require_room(ids, permutation.size());
  store_relabelled(exec, pack(exec, ids, Lifetime::scratch), permutation.new_of_old().data(), ids);
}

template <class Exec>
void rewrite_cells(const Exec& exec, const CellList& list, const Ordering<typename Exec::Space>& ordering,
                   const IntegerRows& ids, const IntegerRows& offsets) {
  require_size("cells to renumber", list.size, ordering.cells.size());
  require_room(ids, ordering.vertices.size());
  // Cells move first: neighbours then look up the same vertices, and find them in the cache.
  const Buffer<Index> moved(exec, list.corner_count);
  const Index* old_cell = ordering.cells.old_of_new().data();
  Buffer<Index> starts;
  if (list.offsets != nullptr)
    starts =
        run_starts(exec, list.size, [=] WEFT_BACKEND(std::size_t c) { return list[old_cell[c]].size(); });
  with_cells(list, [&](const auto& access) {
    move_cells(exec, access, list.size, old_cell, starts.data(), moved.data());
  });
  store_relabelled(exec, moved, ordering.vertices.new_of_old().data(), ids);
  if (list.offsets != nullptr) unpack(exec, starts.data(), offsets);
}

template void relabel_rows(const Backend&, const Permutation<Backend::Space>&, const IntegerRows&);
template void rewrite_cells(const Backend&, const CellList&, const Ordering<Backend::Space>&,
                            const IntegerRows&, const IntegerRows&);

}  // namespace weft::detail
