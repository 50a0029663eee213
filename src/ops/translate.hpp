#pragma once

// Translation treats memory as one run of scalars wherever it can, so that the width of an item does not
// matter.

#include <optional>
#include <weft/ops/transform.hpp>

namespace weft::detail {

template <class T>
using Wide = Field<T, translate_width>;
template <class T>
using Offset = Vec<T, translate_width>;

/// Scalar j of the run is in tile `j >> shift`, and the tiles go round `period` components. The field has the
/// first `width` of those.
struct ScalarRun {
  int shift;
  Index period;
  Index width;
  std::size_t whole_length;  // up to the last round of tiles, if the items fill only part of it
  std::size_t length;
  Index items_in_last_tile;
};

/// One run from component 0 on, if the components lie in turn.
template <class T>
std::optional<ScalarRun> run_of(const Wide<T>& field) {
  const std::ptrdiff_t tile = std::ptrdiff_t{1} << field.shift;
  const std::ptrdiff_t period = field.skip / tile + 1;
  if (field.skip % tile != 0 || period < field.width || period > 32 || tile > 4096) return std::nullopt;
  for (int c = 0; c < field.width; ++c)
    if (field.component[c] != field.component[0] + c * tile) return std::nullopt;
  const std::size_t length = field.offset(field.size - 1) + (field.width - 1) * tile + 1;
  const std::size_t whole = field.size / tile * tile * period;
  return ScalarRun{field.shift,
                   static_cast<Index>(period),
                   static_cast<Index>(field.width),
                   whole < length ? whole : length,
                   length,
                   static_cast<Index>(field.size % tile)};
}

}  // namespace weft::detail
