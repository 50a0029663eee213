#include "reorder/hilbert_order.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/access.hpp"
#include "exec/backend.hpp"
#include "math/hilbert.hpp"
#include "math/number.hpp"

namespace weft::detail {
namespace {

struct Grid {
  Vec3<double> origin;
  double cells_per_length;

  WEFT_HD Vec3<std::uint32_t> cell_of(const Vec3<double>& point) const {
    Vec3<std::uint32_t> cell{};
    for (int c = 0; c < 3; ++c) {
      const double place = greater(0.0, (point[c] - origin[c]) * cells_per_length);  // 0 for NaN
      cell[c] = static_cast<std::uint32_t>(lesser(place, (1 << hilbert_bits) - 1.0));
    }
    return cell;
  }
};

/// A cube 16 times as wide as the bulk of a sample, so that a stray point cannot squeeze the rest into one
/// cell.
template <class T>
Grid grid_around(const Backend& exec, const Field<const T>& points) {
  const std::size_t count = std::min<std::size_t>(points.size, 1024);
  const Buffer<Vec3<T>> taken(exec, count);
  for_each(exec, count, [=, sample = taken.data()] WEFT_BACKEND(std::size_t i) {
    sample[i] = AnyItems<const T>{points}.load(i * points.size / count);
  });
  std::vector<Vec3<T>> sample(count);
  exec.copy_bytes(sample.data(), taken.data(), count * sizeof(Vec3<T>));
  exec.synchronize();

  Vec3<double> lower{};
  double width = 0;
  for (int c = 0; c < 3; ++c) {
    std::vector<double> values;
    for (const Vec3<T>& point : sample)
      if (std::isfinite(point[c])) values.push_back(point[c]);
    if (values.empty()) continue;
    std::sort(values.begin(), values.end());
    const std::size_t strays = values.size() / 128;
    lower[c] = values[strays];
    width = std::max(width, values[values.size() - 1 - strays] - lower[c]);
  }
  return {lower - Vec3<double>{7, 7, 7} * width, width > 0 ? (1 << hilbert_bits) / (16 * width) : 0};
}

}  // namespace

template <class Exec, class T>
Buffer<Index> hilbert_sorted(const Exec& exec, const Field<const T>& points) {
  const Grid grid = grid_around(exec, points);
  Buffer<std::uint64_t> keys(exec, points.size);
  Buffer<Index> order(exec, points.size);
  for_each(exec, points.size, [=, key = keys.data(), vertex = order.data()] WEFT_BACKEND(std::size_t v) {
    key[v] = hilbert_key(grid.cell_of(vec_cast<double>(AnyItems<const T>{points}.load(v))));
    vertex[v] = v;
  });
  sort_pairs(exec, keys, order, 3 * hilbert_bits);
  return order;
}

template Buffer<Index> hilbert_sorted(const Backend&, const Field<const float>&);
template Buffer<Index> hilbert_sorted(const Backend&, const Field<const double>&);

}  // namespace weft::detail
