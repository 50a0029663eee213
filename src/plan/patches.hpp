#pragma once

// Patches of rings. Vertices are put in slots, and 512 slots make a patch. A kernel loads the points of
// a patch, and after them its halo: the other vertices that it needs. Each vertex then walks its ring of
// neighbours by their 10-bit places in that list.

#include <cstdint>
#include <weft/core/buffer.hpp>

#include "exec/primitives.hpp"
#include "math/number.hpp"

namespace weft::detail {

inline constexpr Index patch_size = 512;
inline constexpr Index place_bits = 10;
inline constexpr Index halo_room = (1 << place_bits) - patch_size;
inline constexpr Index head_length = 6;  // the neighbours that fit in 64 bits, and the usual valence
inline constexpr Index group_size = 32;  // slots whose rings are padded to one length: a warp

/// Where place `j` is in the head of a ring. Each half holds three, for 32-bit arithmetic.
WEFT_HD constexpr Index head_shift(Index j) { return 32 * (j / 3) + place_bits * (j % 3); }

/// The side of a triangle opposite a vertex.
struct Link {
  Index from, to;
};

/// The neighbours of a vertex in order: each and the next, round to the first, make a triangle with it. An
/// open fan has the vertex itself in its gap, and padding repeats the first neighbour. Both give triangles of
/// no area.
struct Ring {
  std::uint64_t head;
  const std::uint32_t* rows;  // two more places in each, `group_size` words apart
  Index row_count;

  /// As for a vertex that is unused, or that fits no ring. Only a ring of triangles can tell.
  WEFT_HD bool is_empty() const { return head_place(0) == head_place(1); }
  WEFT_HD Index length() const { return head_length + 2 * row_count; }
  WEFT_HD Index head_place(Index j) const {
    return static_cast<Index>(head >> head_shift(j)) % (1 << place_bits);
  }
  WEFT_HD Index row_place(Index row, Index half) const {
    return rows[row * group_size] >> (16 * half) & 0xffff;
  }
  WEFT_HD Index place(Index j) const {
    return j < head_length ? head_place(j) : row_place((j - head_length) / 2, j % 2);
  }
};

struct Patches {
  Index vertex_count;
  const Index* owned;  // the vertex in each slot, or null if it is the slot's own number
  const Index* halo_sizes;
  const Index* halos;  // `halo_stride` for each patch, padded with a vertex of the halo or the patch
  Index halo_stride;
  const std::uint64_t* heads;  // for whole patches, as are the row starts
  const Index* row_starts;
  const std::uint32_t* rows;

  WEFT_HD std::size_t count() const { return divide_up(vertex_count, patch_size); }
  WEFT_HD Index vertex_in(std::size_t slot) const { return owned == nullptr ? slot : owned[slot]; }
  WEFT_HD const Index* halo(std::size_t patch) const { return halos + patch * halo_stride; }
  WEFT_HD Ring ring(std::size_t slot) const {
    const Index* start = row_starts + slot / group_size;
    return {read_once(heads + slot), rows + std::size_t{start[0]} * group_size + slot % group_size,
            start[1] - start[0]};
  }
};

/// The memory behind `Patches`.
struct PatchStorage {
  Index vertex_count = 0;
  Buffer<Index> owned;
  Buffer<Index> halo_sizes;
  Buffer<Index> halos;
  Index halo_stride = 0;
  Buffer<std::uint64_t> heads;
  Buffer<Index> row_starts;
  Buffer<std::uint32_t> rows;

  Patches view() const {
    return {vertex_count, owned.data(), halo_sizes.data(), halos.data(),
            halo_stride,  heads.data(), row_starts.data(), rows.data()};
  }
};

}  // namespace weft::detail
