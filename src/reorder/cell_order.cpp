#include <weft/reorder/curves.hpp>

#include "exec/backend.hpp"
#include "math/number.hpp"
#include "reorder/make_permutation.hpp"
#include "topology/cell_access.hpp"

namespace weft {
namespace detail {
namespace {

template <class Cells>
Permutation<Backend::Space> by_lowest_vertex(const Backend& exec, const CellList& list, const Cells& cells,
                                             const Index* new_vertex) {
  const auto beyond = static_cast<Index>(list.vertex_count);
  return sorted_by(exec, Buffer<Index>(exec, list.size), std::bit_width(beyond),
                   [=] WEFT_BACKEND(std::size_t c) {
                     Index lowest = beyond;
                     for (const Index v : cells[c]) lowest = lesser(lowest, new_vertex[v]);
                     return lowest;
                   });
}

}  // namespace
}  // namespace detail

template <class Exec>
Ordering<typename Exec::Space> order_cells(const Exec& exec, const Connectivity<typename Exec::Space>& cells,
                                           const Permutation<typename Exec::Space>& vertices) {
  detail::require_size("vertices to order", vertices.size(), cells.vertex_count());
  return {vertices, detail::with_cells(cells.list(), [&](const auto& access) {
            return detail::by_lowest_vertex(exec, cells.list(), access, vertices.new_of_old().data());
          })};
}

template Ordering<detail::Backend::Space> order_cells(const detail::Backend&,
                                                      const Connectivity<detail::Backend::Space>&,
                                                      const Permutation<detail::Backend::Space>&);

}  // namespace weft
