#include "exec/lane_access.hpp"
#include "ops/kernels.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {
namespace {

template <class FaceAccess, class Points>
[[gnu::noinline]] auto normal_of(const FaceAccess& faces, const Points& points, std::size_t f) {
  return direction(face_vector(points_of(faces[f], points)));
}

template <class Number, class FaceAccess, class Points>
TrianglePoints<Number> gather_each(const FaceAccess& faces, const Points& points, std::size_t first) {
  const auto corner = [&](Index k) {
    return gather<Number>([&](int lane) { return points.load(faces[first + lane][k]); });
  };
  return {corner(0), corner(1), corner(2)};
}

template <class Number, class T>
TrianglePoints<Number> gather_triangles(const AnyTriangles& faces, const AnyItems<T>& points,
                                        std::size_t first) {
  return gather_each<Number>(faces, points, first);
}

template <class Number, class T>
TrianglePoints<Number> gather_triangles(const PackedTriangles& faces, const PackedItems<T>& points,
                                        std::size_t first) {
  const Index* ids = faces.ids + 3 * first;
  if constexpr (sizeof(T) == 4) {  // there may be no memory after the last point
    Lanes<Index, sizeof(Number)> part[3];
    for (int k = 0; k < 3; ++k) std::memcpy(&part[k], ids + k * lane_count<Number>, sizeof(Number));
    const Index last = points.size() - 1;
    if (!all_lanes((part[0] != last) & (part[1] != last) & (part[2] != last))) [[unlikely]]
      return gather_each<Number>(faces, points, first);
  }
  const auto corner = [&](int k) {
    return gather_adjacent<Number>([&](int lane) { return &points(ids[3 * lane + k], 0); });
  };
  return {corner(0), corner(1), corner(2)};
}

/// Returns the first face that did not fill a vector.
template <class Number, class FaceAccess, class Points, class T>
std::size_t write_in_lanes(FaceAccess faces, Points points, const Field<T>& normals, std::size_t f,
                           std::size_t end) {
  const LaneWriter<Number> writer(normals);
  for (; f + lane_count<Number> <= end; f += lane_count<Number>) {
    const Vec3<Number> vector = area_vector(gather_triangles<Number>(faces, points, f));
    const Number squared = dot(vector, vector);
    writer.store(f, mend_lanes(unit(vector, squared), in_range(squared),
                               [&](int lane) { return normal_of(faces, points, f + lane); }));
  }
  return f;
}

}  // namespace

template <class T>
void write_face_normals(const Cpu& cpu, const Field<const T>& points, const FaceList& faces,
                        const Field<T>& normals) {
  with_mesh(faces, points, [&]<class FaceAccess>(const FaceAccess& access, const auto& items) {
    cpu.for_ranges(faces.size, 16384, [&](std::size_t f, std::size_t end) {
      if constexpr (!std::is_same_v<FaceAccess, AnyPolygons>)
        with_simd([&](auto bytes) { f = write_in_lanes<Lanes<T, bytes>>(access, items, normals, f, end); });
      for (; f < end; ++f) AnyItems<T>{normals}.store(f, normal_of(access, items, f));
    });
  });
}

template void write_face_normals(const Cpu&, const Field<const float>&, const FaceList&, const Field<float>&);
template void write_face_normals(const Cpu&, const Field<const double>&, const FaceList&,
                                 const Field<double>&);

}  // namespace weft::detail
