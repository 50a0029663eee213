#pragma once

#include <set>
#include <vector>
#include <weft/weft.hpp>

#include "support/surfaces.hpp"

inline weft::Connectivity<weft::Host> cells_of(const TestSurface& surface) {
  return weft::connectivity(weft::Cpu(), weft::view<1>(surface.corners), weft::view<1>(surface.offsets),
                            surface.vertex_count());
}

inline std::vector<weft::Index> listed(weft::View<const weft::Index, 1> map) {
  return {map.data(), map.data() + map.size()};
}

inline TestSurface renumbered(TestSurface surface, const weft::Ordering<weft::Host>& ordering) {
  weft::permute(weft::Cpu(), ordering.vertices, weft::view<3>(surface.coordinates));
  weft::renumber_cells(weft::Cpu(), ordering, weft::view<1>(surface.corners), weft::view<1>(surface.offsets));
  return surface;
}

/// The vertices that share a face with each, found without the library.
inline std::vector<std::set<weft::Index>> neighbour_sets(const TestSurface& surface) {
  std::vector<std::set<weft::Index>> sets(surface.vertex_count());
  for (std::size_t f = 0; f < surface.face_count(); ++f)
    for (auto i = surface.offsets[f]; i < surface.offsets[f + 1]; ++i)
      for (auto j = surface.offsets[f]; j < surface.offsets[f + 1]; ++j)
        if (surface.corners[i] != surface.corners[j]) sets[surface.corners[i]].insert(surface.corners[j]);
  return sets;
}
