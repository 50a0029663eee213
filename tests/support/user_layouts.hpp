#pragma once

#include <cstddef>
#include <weft/core/layout.hpp>

/// z y x z y x ... It says that it is regular, so kernels use it in place.
struct Backwards {
  static constexpr std::size_t tile = 1;
  WEFT_HD static std::size_t offset(weft::Shape shape, std::size_t i, int c) {
    return i * shape.components + shape.components - 1 - c;
  }
};

/// Each item's components start one place further round than the last one's.
struct Rotating {
  WEFT_HD static std::size_t offset(weft::Shape shape, std::size_t i, int c) {
    return i * shape.components + (i + c) % shape.components;
  }
};
