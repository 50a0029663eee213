#include <algorithm>

#include "core/access.hpp"
#include "exec/simd.hpp"
#include "reorder/along_curve.hpp"
#include "reorder/make_permutation.hpp"

namespace weft::detail {
namespace {

/// The compiler vectorises this loop.
template <int Axes, class Points>
void write_morton_keys(const Points points, const CurveGrid<Axes> grid, std::size_t begin, std::size_t end,
                       std::uint64_t* keys) {
  for (std::size_t v = begin; v < end; ++v) keys[v] = grid.morton_key(halved(points.load(v)));
}

template <int Axes>
void turn_into_hilbert_keys(std::uint64_t* keys, const std::uint64_t* end) {
  static constexpr HilbertTable table = hilbert_table<Axes>();
  constexpr int together = 8;
  for (; end - keys >= together; keys += together)
    std::ranges::copy(hilbert_keys<together>(keys, table.data()).values, keys);
  for (; keys < end; ++keys) *keys = hilbert_keys<1>(keys, table.data())[0];
}

}  // namespace

template <int Axes, class T>
Permutation<Host> along_curve(const Cpu& cpu, const Field<const T>& points, const CurveGrid<Axes>& grid,
                              Curve curve) {
  Buffer<std::uint64_t> keys(cpu, points.size);
  std::uint64_t* key = keys.data();
  cpu.for_ranges(points.size, 4096, [&](std::size_t begin, std::size_t end) {
    with_simd([&](auto /*bytes*/) {
      with_items(points, [&](const auto& items) { write_morton_keys(items, grid, begin, end, key); });
    });
    if (curve == Curve::hilbert) turn_into_hilbert_keys<Axes>(key + begin, key + end);
  });
  return sorted_by(cpu, std::move(keys), curve_bits, [key](std::size_t v) { return key[v]; });
}

template Permutation<Host> along_curve(const Cpu&, const Field<const float>&, const CurveGrid<2>&, Curve);
template Permutation<Host> along_curve(const Cpu&, const Field<const float>&, const CurveGrid<3>&, Curve);
template Permutation<Host> along_curve(const Cpu&, const Field<const double>&, const CurveGrid<2>&, Curve);
template Permutation<Host> along_curve(const Cpu&, const Field<const double>&, const CurveGrid<3>&, Curve);

}  // namespace weft::detail
