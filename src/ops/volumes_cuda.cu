#include <weft/exec/for_each.cuh>

#include "math/element.hpp"
#include "ops/kernels.hpp"

namespace weft::detail {
namespace {

template <class Cell, class Points, class T>
void launch(const Cuda& gpu, const Points& points, const Index* ids, const Field<T, 1>& volumes) {
  for_each(gpu, volumes.size, [=] __device__(std::size_t c) {
    volumes.component[0][volumes.offset(c)] = volume_of<Cell>(points, ids + c * Cell::corners);
  });
}

}  // namespace

template <class Cell, class T>
void write_volumes(const Cuda& gpu, const Field<const T>& points, const CellList& cells,
                   const Field<T, 1>& volumes) {
  with_items(points, [&](const auto& items) { launch<Cell>(gpu, items, cells.ids, volumes); });
}

template void write_volumes<Triangle>(const Cuda&, const Field<const float>&, const CellList&,
                                      const Field<float, 1>&);
template void write_volumes<Triangle>(const Cuda&, const Field<const double>&, const CellList&,
                                      const Field<double, 1>&);
template void write_volumes<Quad>(const Cuda&, const Field<const float>&, const CellList&,
                                  const Field<float, 1>&);
template void write_volumes<Quad>(const Cuda&, const Field<const double>&, const CellList&,
                                  const Field<double, 1>&);
template void write_volumes<Tetrahedron>(const Cuda&, const Field<const float>&, const CellList&,
                                         const Field<float, 1>&);
template void write_volumes<Tetrahedron>(const Cuda&, const Field<const double>&, const CellList&,
                                         const Field<double, 1>&);
template void write_volumes<Hexahedron>(const Cuda&, const Field<const float>&, const CellList&,
                                        const Field<float, 1>&);
template void write_volumes<Hexahedron>(const Cuda&, const Field<const double>&, const CellList&,
                                        const Field<double, 1>&);

}  // namespace weft::detail
