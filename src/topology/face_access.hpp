#pragma once

// Checked faces as kernels read them. `faces[f]` has `size()` and a vertex for each `[k]`.

#include <bit>
#include <cstdint>
#include <weft/topology/connectivity.hpp>

#include "core/access.hpp"
#include "math/face.hpp"

namespace weft::detail {

static_assert(std::endian::native == std::endian::little, "64-bit ids are read by their first four bytes");

/// Component `c` of item `i`, which is known to fit in an Index.
WEFT_HD inline Index read_index(const Integers& integers, std::size_t i, Index c = 0) {
  const auto& starts = integers.field.component;
  // Indexing by a variable would move a kernel's arguments from registers to memory.
  const unsigned char* start = c == 0 ? starts[0] : c == 1 ? starts[1] : c == 2 ? starts[2] : starts[3];
  const unsigned char* address = start + integers.field.offset(i) * integers.bytes;
  return integers.bytes == 2 ? *reinterpret_cast<const std::uint16_t*>(address)
                             : *reinterpret_cast<const Index*>(address);
}

inline const Index* first_index(const Integers& packed) {
  return reinterpret_cast<const Index*>(packed.field.component[0]);
}

struct TriangleIds {
  Index a, b, c;

  WEFT_HD static constexpr Index size() { return 3; }
  WEFT_HD Index operator[](Index k) const { return k == 0 ? a : k == 1 ? b : c; }
};

/// A `Corner` names corner `slot` of a face. Corners compare in the order in which they are stored.
struct TriangleCorners {
  using Corner = Index;
  WEFT_HD static Corner corner(Index face, Index slot) { return 3 * face + slot; }
  WEFT_HD static Index face_of(Corner corner) { return corner / 3; }
  WEFT_HD static Index slot_of(Corner corner) { return corner % 3; }
  WEFT_HD static Index first_corner(Index face) { return 3 * face; }
};

struct PackedTriangles : TriangleCorners {
  const Index* ids;

  explicit PackedTriangles(const FaceList& list) : ids(first_index(list.ids)) {}
  WEFT_HD TriangleIds operator[](std::size_t f) const { return {ids[3 * f], ids[3 * f + 1], ids[3 * f + 2]}; }
  WEFT_HD Index vertex_of(Corner corner) const { return ids[corner]; }
};

struct AnyTriangles : TriangleCorners {
  Integers ids;

  explicit AnyTriangles(const FaceList& list) : ids(list.ids) {}
  WEFT_HD TriangleIds operator[](std::size_t f) const {
    return {read_index(ids, f, 0), read_index(ids, f, 1), read_index(ids, f, 2)};
  }
  WEFT_HD Index vertex_of(Corner corner) const { return read_index(ids, face_of(corner), slot_of(corner)); }
};

struct NearTriangles {
  NearItems<Index> ids;

  explicit NearTriangles(const FaceList& list) : ids(list.ids.field) {}
  WEFT_HD TriangleIds operator[](Index f) const {
    const Vec3<Index> face = ids.load(f);
    return {face[0], face[1], face[2]};
  }
};

struct PolygonIds {
  Integers ids;
  Index first;
  Index count;

  WEFT_HD Index size() const { return count; }
  WEFT_HD Index operator[](Index k) const {
    return ids.field.width == 1 ? read_index(ids, first + k) : read_index(ids, first, k);
  }
};

struct PolygonCorners {
  using Corner = std::uint64_t;
  WEFT_HD static Corner corner(Index face, Index slot) { return Corner{face} << 32 | slot; }
  WEFT_HD static Index face_of(Corner corner) { return static_cast<Index>(corner >> 32); }
  WEFT_HD static Index slot_of(Corner corner) { return static_cast<Index>(corner); }
};

struct AnyPolygons : PolygonCorners {
  Integers ids;
  Integers offsets;
  Index arity;

  explicit AnyPolygons(const FaceList& list) : ids(list.ids), offsets(list.offsets), arity(list.arity) {}
  WEFT_HD Index first_corner(Index face) const {
    return arity != 0 ? arity * face : read_index(offsets, face);
  }
  WEFT_HD PolygonIds operator[](std::size_t f) const {
    if (arity != 0) return {ids, static_cast<Index>(f), arity};
    const Index first = read_index(offsets, f);
    return {ids, first, read_index(offsets, f + 1) - first};
  }
  WEFT_HD Index vertex_of(Corner corner) const { return (*this)[face_of(corner)][slot_of(corner)]; }
};

/// Quads or polygons whose ids are packed 32-bit integers, and whose offsets are packed in 32 or 64 bits.
struct PackedPolygons : PolygonCorners {
  const Index* ids;
  const Index* offsets;  // null for quads
  Index offset_words = 1;

  PackedPolygons(const Index* all_ids, const Index* starts) : ids(all_ids), offsets(starts) {}
  explicit PackedPolygons(const FaceList& list)
      : ids(first_index(list.ids)),
        offsets(list.arity == 0 ? first_index(list.offsets) : nullptr),
        offset_words(list.offsets.bytes / sizeof(Index)) {}
  WEFT_HD Index first_corner(Index face) const {
    return offsets == nullptr ? 4 * face : offsets[std::size_t{face} * offset_words];
  }
  WEFT_HD CellIds operator[](std::size_t f) const {
    const Index first = first_corner(f);
    return {ids + first, first_corner(f + 1) - first};
  }
  WEFT_HD Index vertex_of(Corner corner) const { return (*this)[face_of(corner)][slot_of(corner)]; }
};

struct QuadIds {
  const Index* first;

  WEFT_HD static constexpr Index size() { return 4; }
  WEFT_HD Index operator[](Index k) const { return first[k]; }
};

struct PackedQuads : PolygonCorners {
  const Index* ids;

  explicit PackedQuads(const FaceList& list) : ids(first_index(list.ids)) {}
  WEFT_HD QuadIds operator[](std::size_t f) const { return {ids + 4 * f}; }
};

template <class FaceAccess>
inline constexpr bool is_polygon_access = std::is_base_of_v<PolygonCorners, FaceAccess>;

template <class Points>
WEFT_HD auto points_of(const TriangleIds& ids, const Points& points) {
  return TrianglePoints<typename Points::Scalar>{points.load(ids.a), points.load(ids.b), points.load(ids.c)};
}

template <class Ids, class Points>
struct PolygonPoints {
  Ids ids;
  Points points;

  WEFT_HD Index size() const { return ids.size(); }
  WEFT_HD auto operator[](Index k) const { return points.load(ids[k]); }
};

template <class Ids, class Points>
WEFT_HD PolygonPoints<Ids, Points> points_of(const Ids& ids, const Points& points) {
  return {ids, points};
}

/// Whether each row is a run of 32-bit integers, at an even stride.
inline bool are_adjacent(const IntegerRows& rows) {
  const auto& first = rows.parts.front().field;
  if (rows.parts.front().bytes != sizeof(Index) || first.shift != 0) return false;
  for (Index c = 0; c < rows.width && first.size > 0; ++c)
    if (rows.parts[c / 4].field.component[c % 4] != first.component[0] + c * sizeof(Index)) return false;
  return true;
}

/// The rows themselves if they are packed 32-bit integers, and else null.
inline const Index* packed_already(const IntegerRows& rows) {
  const Integers& first = rows.parts.front();
  return first.field.skip + 1 == rows.width && are_adjacent(rows) ? first_index(first) : nullptr;
}

inline IntegerRows rows_of(const FaceList& list) {
  return {{list.ids}, static_cast<Index>(list.ids.field.width)};
}
inline bool has_packed_ids(const FaceList& list) {
  return packed_already(rows_of(list)) != nullptr &&
         (list.arity != 0 || (list.offsets.bytes > 2 && list.offsets.field.skip == 0));
}

/// Calls `body(faces)` with the quickest access that fits a list of triangles.
template <class Body>
auto with_triangles(const FaceList& list, const Body& body) {
  return has_packed_ids(list) ? body(PackedTriangles(list)) : body(AnyTriangles(list));
}

/// The same for any faces.
template <class Body>
auto with_faces(const FaceList& list, const Body& body) {
  if (list.arity == 3) return with_triangles(list, body);
  return has_packed_ids(list) ? body(PackedPolygons(list)) : body(AnyPolygons(list));
}

/// Calls `body(faces, points)`. Most mesh kernels are compiled for these four pairs only.
template <class T, class Body>
void with_mesh(const FaceList& list, const Field<const T>& points, const Body& body) {
  const bool packed = is_packed(points) && has_packed_ids(list);
  if (packed && list.arity == 3)
    body(PackedTriangles(list), packed_items(points));
  else if (packed)
    body(PackedPolygons(list), packed_items(points));
  else if (list.arity == 3)
    body(AnyTriangles(list), AnyItems<const T>{points});
  else
    body(AnyPolygons(list), AnyItems<const T>{points});
}

/// The same with two more pairs, for kernels that do little else than find addresses.
template <class T, class Body>
void with_near_mesh(const FaceList& list, const Field<const T>& points, const Body& body) {
  const bool near =
      list.arity == 3 && list.ids.bytes == sizeof(Index) && is_near(list.ids.field) && is_near(points);
  const bool packed = is_packed(points) && has_packed_ids(list);
  if (near && !packed)
    body(NearTriangles(list), NearItems<T>(points));
  else if (packed && list.arity == 4)
    body(PackedQuads(list), packed_items(points));
  else
    with_mesh(list, points, body);
}

}  // namespace weft::detail
