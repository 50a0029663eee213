#include "core/access.hpp"
#include "reorder/along_curve.hpp"
#include "reorder/make_permutation.hpp"
#include "reorder/sort_by_prefix.hpp"

namespace weft::detail {

template <int Axes, class T>
Permutation<Device> along_curve(const Cuda& gpu, const Field<const T>& points, const CurveGrid<Axes>& grid,
                                Curve curve) {
  auto mortons = tabulate<std::uint64_t>(gpu, points.size, [points, grid] WEFT_BACKEND(std::size_t v) {
    return grid.morton_key(halved(AnyItems<const T>{points}.load(v)));
  });
  static constexpr HilbertTable host_table = hilbert_table<Axes>();
  const Buffer<std::uint16_t> copied(gpu, host_table.size());
  gpu.copy_bytes(copied.data(), host_table.data(), sizeof host_table);
  const auto key = [curve, morton = mortons.data(), table = copied.data()] WEFT_BACKEND(std::size_t v) {
    return curve == Curve::hilbert ? hilbert_keys<1>(morton + v, table)[0] : morton[v];
  };
  if (points.size > 0)
    if (auto order = sort_by_prefix(gpu, points.size, curve_bits, key))
      return with_inverse(gpu, std::move(*order));
  return sorted_by(gpu, std::move(mortons), curve_bits, key);
}

template Permutation<Device> along_curve(const Cuda&, const Field<const float>&, const CurveGrid<2>&, Curve);
template Permutation<Device> along_curve(const Cuda&, const Field<const float>&, const CurveGrid<3>&, Curve);
template Permutation<Device> along_curve(const Cuda&, const Field<const double>&, const CurveGrid<2>&, Curve);
template Permutation<Device> along_curve(const Cuda&, const Field<const double>&, const CurveGrid<3>&, Curve);

}  // namespace weft::detail
