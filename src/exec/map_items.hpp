#pragma once

#include <weft/exec/cpu.hpp>

#include "exec/lane_items.hpp"
#include "exec/own_ranges.hpp"

namespace weft::detail {

/// Returns the first item that is left.
template <class Number, class T, class Map>
std::size_t map_in_lanes(const Field<T>& field, std::size_t i, std::size_t end, const Map map) {
  const LaneReader<Number> reader(field);
  const LaneWriter<Number> writer(field, Output::cached);
  for (; i + lane_count<Number> <= end; i += lane_count<Number>) writer.store(i, map(reader.load(i)));
  return i;
}

/// Replaces each item `p` by `map(p)`, which also takes vector lanes.
template <class T, class Map>
void map_items(const Cpu& cpu, const Field<T>& field, const Map& map) {
  for_own_ranges(cpu, field.size, 32768, [&](std::size_t i, std::size_t end) {
    const auto in_lanes = [&](auto bytes) { i = map_in_lanes<Lanes<T, bytes>>(field, i, end, map); };
    if (field.width == 3) with_simd_for(field, in_lanes);
    const Map copy = map;  // which no store can alias
    for (const AnyItems<T> items{field}; i < end; ++i) items.store(i, copy(items.load(i)));
  });
}

}  // namespace weft::detail
