#pragma once

#include <weft/exec/cuda.hpp>

#include "core/access.hpp"
#include "exec/primitives.hpp"

namespace weft::detail {

/// Replaces each item `p` by `map(p)`.
template <class T, class Map>
void map_items(const Cuda& gpu, const Field<T>& field, const Map& map) {
  for_each(gpu, field.size, [=, items = AnyItems<T>{field}] WEFT_BACKEND(std::size_t i) {
    items.store(i, map(items.load(i)));
  });
}

}  // namespace weft::detail
