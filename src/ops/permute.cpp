#include <weft/ops/permute.hpp>

#include "topology/cell_access.hpp"
#include "topology/integer_rows.hpp"

namespace weft::detail {
namespace {

/// `starts` is null if all cells have one length, and `old_cell` if they stay where they are.
template <class Cells>
void move_cells(const Backend& exec, const Cells& cells, std::size_t count, const Index* new_vertex,
                const Index* old_cell, const Index* starts, Index* moved) {
  for_each(exec, count, [=] WEFT_BACKEND(std::size_t c) {
    if (old_cell != nullptr && c + items_ahead < count) prefetch(cells[old_cell[c + items_ahead]].begin());
    const CellIds cell = cells[old_cell == nullptr ? c : old_cell[c]];
    Index* to = moved + (starts == nullptr ? cells.start(c) : starts[c]);
    for (Index k = 0; k < cell.size(); ++k) to[k] = new_vertex[cell[k]];
  });
}

}  // namespace

template <class Exec>
void rewrite_cells(const Exec& exec, const CellList& list, const Permutation<typename Exec::Space>& vertices,
                   const Permutation<typename Exec::Space>* cells, const IntegerRows& ids,
                   const IntegerRows& offsets) {
  if (cells != nullptr) require_size("cells to renumber", list.size, cells->size());
  if (const Integers& type = ids.parts.front(); type.bytes < 8)
    require_at_most("vertices, for indices of this type,", vertices.size(),
                    std::size_t{1} << (8 * type.bytes - (type.is_signed ? 1 : 0)));
  const Index* old_cell = cells == nullptr ? nullptr : cells->old_of_new().data();
  Buffer<Index> starts;
  if (list.offsets != nullptr)
    starts =
        run_starts(exec, list.size, [=] WEFT_BACKEND(std::size_t c) { return list[old_cell[c]].size(); });
  const Buffer<Index> moved(exec, list.corner_count);
  with_cells(list, [&](const auto& access) {
    move_cells(exec, access, list.size, vertices.new_of_old().data(), old_cell, starts.data(), moved.data());
  });
  unpack(exec, moved.data(), ids);
  if (list.offsets != nullptr) unpack(exec, starts.data(), offsets);
}

template void rewrite_cells(const Backend&, const CellList&, const Permutation<Backend::Space>&,
                            const Permutation<Backend::Space>*, const IntegerRows&, const IntegerRows&);

}  // namespace weft::detail
