#include <utility>

#include "exec/lane_items.hpp"
#include "exec/own_ranges.hpp"
#include "ops/face_lanes.hpp"
#include "ops/kernels.hpp"
#include "ops/unit_passes.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t grain = 8192;
constexpr std::size_t widest_vector = 8;
constexpr std::size_t faces_ahead = 384;

template <class Number>
struct AreaVectors {
  Vec3<Number> sum;
  static MaskOf<Number> trusted(Number squared) { return in_range(squared); }
};

template <class Number, class FaceAccess, class Points>
AreaVectors<Number> area_vectors(const FaceAccess& faces, const Points& points, std::size_t first) {
  const auto corner = [&](Index k) {
    return points_in_lanes<Number>(points, [&](int lane) { return faces[first + lane][k]; });
  };
  if constexpr (std::is_same_v<FaceAccess, PackedTriangles>)
    return {area_lanes<Number, 3>(faces.ids + 3 * first, points)};
  else if constexpr (std::is_same_v<FaceAccess, PackedQuads>)
    return {area_lanes<Number, 4>(faces.ids + 4 * first, points)};
  else if constexpr (is_polygon_access<FaceAccess>)
    return {gather<Number>([&](int lane) { return area_vector(points_of(faces[first + lane], points)); })};
  else
    return {area_vector(TrianglePoints<Number>{corner(0), corner(1), corner(2)})};
}

/// The vertices that are not yet in the cache are mostly the high ones.
template <class Number, class T>
void prefetch_faces(const PackedTriangles& faces, const PackedItems<T>& points, std::size_t first) {
  const volatile auto high =
      high_vertices<Number, 3>(faces.ids + 3 * first);  // in memory, where lanes are quicker to get
  for (int lane = 0; lane < lane_count<Number>; lane += lane_count<Number> > 4 ? 2 : 1)
    prefetch(points, high[lane]);
  for (int lane = 0; lane < lane_count<Number>; lane += 4)
    prefetch(faces.ids + 3 * (first + faces_ahead + lane));
}

template <class Number, class FaceAccess, class Points>
void prefetch_faces(const FaceAccess& faces, const Points& points, std::size_t first) {
  for (int lane = 0; lane < lane_count<Number>; lane += 2)
    if (const auto ids = faces[first + lane]; ids.size() >= 3)
      prefetch(points, greater(ids[0], greater(ids[1], ids[2])));
}

template <class Number, class FaceAccess, class Points, class T>
void write_in_lanes(FaceAccess faces, Points points, const Field<T>& normals, std::size_t begin,
                    std::size_t end, Doubtful<grain>& doubtful) {
  const LaneWriter<Number> writer(normals);
  unit_passes<Number>(
      begin, end, doubtful, [&](std::size_t f) { return area_vectors<Number>(faces, points, f); },
      [&, size = normals.size](std::size_t f) {
        if (f + 3 * faces_ahead < size) prefetch_faces<Number>(faces, points, f + faces_ahead);
      },
      [&](std::size_t f, const Vec3<Number>& found) { writer.store(f, found); });
}

struct RecordTriangles {
  RecordItems<Index> ids;

  TriangleIds operator[](std::size_t f) const { return {ids[f][0], ids[f][1], ids[f][2]}; }
};

/// `with_near_mesh`, and one more pair for triangles over a vertex buffer.
template <class T, class Body>
void with_record_mesh(const FaceList& list, const Field<const T>& points, const Body& body) {
  if (list.arity == 3 && are_adjacent(rows_of(list)) && points.width == 3 && points.interleaved() &&
      !is_packed(points))
    body(RecordTriangles{{first_index(list.ids), list.ids.field.skip + 1}},
         RecordItems<T>{points.component[0], points.skip + 1});
  else
    with_near_mesh(list, points, body);
}

}  // namespace

template <class T>
void write_face_normals(const Cpu& cpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals) {
  with_record_mesh(faces, points, [&](const auto& access, const auto& items) {
    const auto write_one = [&](std::size_t f) {
      AnyItems<T>{normals}.store(f, direction(face_vector(points_of(access[f], items))));
    };
    for_own_ranges(cpu, faces.size, grain, [&](std::size_t f, std::size_t end) {
      if (points.size > 0) {
        Doubtful<grain> doubtful;
        const std::size_t begin = std::exchange(f, end - end % widest_vector);
        with_simd(
            [&](auto bytes) { write_in_lanes<Lanes<T, bytes>>(access, items, normals, begin, f, doubtful); });
        for (const Index face : doubtful.items()) write_one(face);
      }
      for (; f < end; ++f) write_one(f);
    });
  });
}

template void write_face_normals(const Cpu&, const Field<const float>&, const FaceList&, const Field<float>&);
template void write_face_normals(const Cpu&, const Field<const double>&, const FaceList&,
                                 const Field<double>&);

}  // namespace weft::detail
