#include "io/stl/welder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/mix.hpp"

namespace weft::io {

void Welder::Batch::hash() {
  hashes.resize(coordinates.size() / 3);
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    std::uint64_t bits = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
      bits = detail::mix(bits ^ std::bit_cast<std::uint64_t>(coordinates[3 * i + axis] + 0.0));
    hashes[i] = static_cast<std::uint32_t>(bits);
  }
}

Welder::Welder(HostVector<double>& coordinates, std::size_t expected_vertices) : coordinates_(coordinates) {
  coordinates.reserve(3 * expected_vertices);
  resize(expected_vertices);
}

void Welder::resize(std::size_t vertices) {
  const auto old =
      std::exchange(slots_, HostVector<Slot>(std::bit_ceil(vertices * 3 / 2 + 1), Slot{0, max_count}));
  for (const Slot& slot : old) {
    if (slot.vertex == max_count) continue;
    std::size_t at = slot.hash & (slots_.size() - 1);
    while (slots_[at].vertex != max_count) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

void Welder::weld(const Batch& batch, HostVector<Index>& vertices) {
  constexpr std::size_t lookahead = 24;  // the table is far larger than the cache
  const std::size_t count = batch.hashes.size(), most = coordinates_.size() / 3 + count;
  if (most > slots_.size() / 4 * 3) resize(std::max(most, slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  vertices.resize(vertices.size() + count);
  Index* result = vertices.data() + vertices.size() - count;
  for (std::size_t i = 0; i < count; ++i) {
    __builtin_prefetch(&slots_[batch.hashes[std::min(i + lookahead, count - 1)] & mask]);
    const double* position = &batch.coordinates[3 * i];
    const auto is_other = [&](const Slot& slot) {
      return slot.hash != batch.hashes[i] ||
             !std::equal(position, position + 3, &coordinates_[3 * std::size_t{slot.vertex}]);
    };
    std::size_t at = batch.hashes[i] & mask;
    while (slots_[at].vertex != max_count && is_other(slots_[at])) at = (at + 1) & mask;
    if (slots_[at].vertex == max_count) {
      slots_[at] = {batch.hashes[i], static_cast<Index>(coordinates_.size() / 3)};
      for (std::size_t axis = 0; axis < 3; ++axis) coordinates_.push_back(position[axis]);
    }
    result[i] = slots_[at].vertex;
  }
}

}  // namespace weft::io
