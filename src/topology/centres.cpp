#include <weft/topology/centres.hpp>

#include "core/checks.hpp"
#include "exec/backend.hpp"
#include "math/number.hpp"
#include "topology/cell_access.hpp"

namespace weft::detail {
namespace {

template <class Cells, class Points, class Centres>
void write_centres(const Backend& exec, const Cells& cells, std::size_t count, const Points& points,
                   const Centres& centres) {
  using T = typename Points::Scalar;
  for_each(exec, count, [=] WEFT_BACKEND(std::size_t c) {
    const CellIds cell = cells[c];
    Vec3<T> sum{};
    for (const Index v : cell) sum = sum + points.load(v);
    centres.store(c, sum * (T{1} / greater<Index>(cell.size(), 1)));
  });
}

}  // namespace

template <class Exec, class T>
void cell_centres(const Exec& exec, const Field<const T>& points, const CellList& cells,
                  const Field<T>& centres) {
  check_operands("cell_centres", points, cells.vertex_count, centres, cells.size);
  with_cells(cells, [&](const auto& access) {
    if (is_packed(points) && is_packed(centres))
      write_centres(exec, access, cells.size, packed_items(points), packed_items(centres));
    else
      write_centres(exec, access, cells.size, AnyItems<const T>{points}, AnyItems<T>{centres});
  });
}

template void cell_centres(const Backend&, const Field<const float>&, const CellList&, const Field<float>&);
template void cell_centres(const Backend&, const Field<const double>&, const CellList&, const Field<double>&);

}  // namespace weft::detail
