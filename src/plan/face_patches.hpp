#pragma once

// Compressed triangles. Each run of 512 lists its vertices once, and a triangle is three places in that list.

#include "plan/patches.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {

struct FacePatches {
  const Index* starts;  // in `vertices`; a patch that has more than `patch_size` is not compressed
  const Index* vertices;
  const std::uint32_t* triangles;

  WEFT_HD static std::uint32_t triangle(const TriangleIds& places) {
    return places.a | places.b << place_bits | places.c << 2 * place_bits;
  }
  WEFT_HD static TriangleIds places(std::uint32_t triangle) {
    constexpr Index mask = (1 << place_bits) - 1;
    return {triangle & mask, triangle >> place_bits & mask, triangle >> 2 * place_bits};
  }
};

}  // namespace weft::detail
