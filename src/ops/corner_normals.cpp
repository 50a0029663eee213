#include <cmath>
#include <numbers>
#include <weft/ops/normals.hpp>

#include "core/checks.hpp"
#include "exec/backend.hpp"
#include "ops/face_vectors.hpp"
#include "topology/stars.hpp"

namespace weft::detail {
namespace {

/// Across an edge with more faces than this, only this many are compared, to keep the time linear.
constexpr Index most_faces_at_an_edge = 16;

/// Two numbers that sort by the first. The second is a place in a star.
WEFT_HD std::uint64_t key_of(Index first, Index place) { return std::uint64_t{first} << 32 | place; }

/// Union-find in which the lowest member stands for its group.
struct Groups {
  Index* parent;

  WEFT_HD Index find(Index j) const {
    while (parent[j] != j) j = parent[j] = parent[parent[j]];
    return j;
  }
  WEFT_HD void join(Index a, Index b) const {
    a = find(a);
    b = find(b);
    parent[greater(a, b)] = lesser(a, b);
  }
};

template <class FaceAccess, class Points, class T>
struct SplitStar {
  using Corner = typename FaceAccess::Corner;
  FaceAccess faces;
  Points points;
  const Scaled<T>* vectors;
  T least_cosine;
  Weight weight;
  const Index* starts;  // of each vertex's share of the two work arrays
  std::uint64_t* all_keys;
  Index* all_parents;
  AnyItems<T> normals;

  WEFT_HD void operator()(Index vertex, const Corner* corners, Index count) const {
    std::uint64_t* keys = all_keys + starts[vertex];
    const Groups groups{all_parents + starts[vertex]};
    join_across_smooth_edges(vertex, corners, count, keys, groups);
    for (Index j = 0; j < count; ++j) keys[j] = key_of(groups.find(j), j);
    sort_in_thread(keys, count);
    for (Index begin = 0, end = 0; begin < count; begin = end) {
      while (end < count && keys[end] >> 32 == keys[begin] >> 32) ++end;
      const Vec3<T> normal = group_normal(corners, keys + begin, end - begin);
      for (Index j = begin; j < end; ++j) {
        const Corner corner = corners[static_cast<Index>(keys[j])];
        normals.store(faces.first_corner(faces.face_of(corner)) + faces.slot_of(corner), normal);
      }
    }
  }

  /// The next or previous vertex of the corner's face that is not the corner's own.
  WEFT_HD Index neighbour(Index vertex, Corner corner, bool next) const {
    const auto ids = faces[faces.face_of(corner)];
    Index k = faces.slot_of(corner);
    for (Index step = 1; step < ids.size() && ids[k] == vertex; ++step)
      k = next ? (k + 1 == ids.size() ? 0 : k + 1) : (k == 0 ? ids.size() : k) - 1;
    return ids[k];
  }

  WEFT_HD void join_across_smooth_edges(Index vertex, const Corner* corners, Index count, std::uint64_t* keys,
                                        const Groups& groups) const {
    const auto normal_at = [&](Index j) { return direction(vectors[faces.face_of(corners[j])]); };
    const auto has_area = [&](Index j) { return !(vectors[faces.face_of(corners[j])].vector == Vec3<T>{}); };
    Index first_with_area = 0;
    while (first_with_area + 1 < count && !has_area(first_with_area)) ++first_with_area;
    for (Index j = 0; j < count; ++j) {
      groups.parent[j] = j;
      keys[j] = key_of(has_area(j) ? neighbour(vertex, corners[j], true) : max_count, j);
    }
    sort_in_thread(keys, count);
    for (Index j = 0; j < count; ++j) {
      // A face with no area borrows a neighbour's normal. It must not bridge a sharp edge.
      if (!has_area(j)) {
        groups.join(j, first_with_area);
        continue;
      }
      if (j > 0 && faces.face_of(corners[j - 1]) == faces.face_of(corners[j])) groups.join(j - 1, j);
      const Index previous = neighbour(vertex, corners[j], false);
      const Index begin = partition_point(count, [&](std::size_t i) { return keys[i] >> 32 < previous; });
      for (Index i = begin; i < count && i - begin < most_faces_at_an_edge && keys[i] >> 32 == previous; ++i)
        if (dot(normal_at(j), normal_at(static_cast<Index>(keys[i]))) >= least_cosine)
          groups.join(j, static_cast<Index>(keys[i]));
    }
  }

  WEFT_HD Vec3<T> group_normal(const Corner* corners, const std::uint64_t* members, Index count) const {
    NormalSum sum{};
    Index latest = max_count;
    for (Index j = 0; j < count; ++j) {
      const Corner corner = corners[static_cast<Index>(members[j])];
      const Index f = faces.face_of(corner);
      const auto ids = faces[f];
      add_corner(sum, weight, ids, points_of(ids, points), vectors[f], faces.slot_of(corner), f == latest);
      latest = f;
    }
    return sum.normal<T>();
  }
};

template <class FaceAccess, class Points, class T>
void split_stars(const Backend& exec, const FaceList& list, const FaceAccess& faces, const Points& points,
                 T least_cosine, Weight weight, const Field<T>& normals) {
  const auto stars = find_stars(exec, list, Lifetime::scratch);
  const auto vectors = face_vectors(exec, faces, list.size, points);
  const Buffer<Index> starts = star_starts(exec, stars, faces, list.vertex_count);
  const Buffer<std::uint64_t> keys(exec, list.corner_count);
  const Buffer<Index> parents(exec, list.corner_count);
  stars.for_each(exec, faces,
                 SplitStar<FaceAccess, Points, T>{faces,
                                                  points,
                                                  vectors.data(),
                                                  least_cosine,
                                                  weight,
                                                  starts.data(),
                                                  keys.data(),
                                                  parents.data(),
                                                  {normals}});
}

}  // namespace

template <class Exec, class T>
void corner_normals(const Exec& exec, const Field<const T>& points, const FaceList& faces, double crease,
                    const Field<T>& normals, Weight weight) {
  check_operands("corner_normals", points, faces.vertex_count, normals, faces.corner_count);
  if (!(crease >= 0))
    throw ArgumentError("corner_normals: the crease angle must be 0 or more, not " + std::to_string(crease));
  // The margin keeps an edge at exactly the crease angle smooth, however its normals were rounded.
  const auto least_cosine = static_cast<T>(std::cos(lesser(crease, std::numbers::pi)) - noise_share<T>);
  with_mesh(faces, points, [&](const auto& access, const auto& items) {
    split_stars(exec, faces, access, items, least_cosine, weight, normals);
  });
}

template void corner_normals(const Backend&, const Field<const float>&, const FaceList&, double,
                             const Field<float>&, Weight);
template void corner_normals(const Backend&, const Field<const double>&, const FaceList&, double,
                             const Field<double>&, Weight);

}  // namespace weft::detail
