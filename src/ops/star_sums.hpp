#pragma once

// The normal of a vertex as the sum over its star, in order. `terms(vertex, entries, j)` is the NormalSum of
// entry j.

#include "exec/primitives.hpp"
#include "math/normal_sum.hpp"
#include "topology/face_access.hpp"
#include "topology/sorted_stars.hpp"

namespace weft::detail {

/// What corner `k` of a face adds at its vertex. A face that comes to a vertex `again` adds its area only
/// once, and an index that is repeated in a row is one corner.
template <class Ids, class Face, class T>
WEFT_HD inline NormalSum corner_share(Weight weight, const Ids& ids, const Face& face,
                                      const Scaled<T>& vector, Index k, bool again) {
  if (weight == Weight::angle ? ids.size() > 3 && ids[k] == ids[slot_before(ids, k)] : again) return {};
  return NormalSum::of(corner_term(weight, face, vector, k));
}

/// The terms of stars whose entries are corners. `AnyWeight` is a Weight, or one as a constant.
template <class FaceAccess, class Points, class AnyWeight = Weight>
struct CornerTerms {
  using T = typename Points::Scalar;
  FaceAccess faces;
  Points points;
  AnyWeight weight;
  const Scaled<T>* vectors = nullptr;  // without these, each corner works its face out again

  WEFT_HD NormalSum operator()(Index /*vertex*/, const typename FaceAccess::Corner* corners, Index j) const {
    const Index f = faces.face_of(corners[j]);
    const bool again =
        !std::is_base_of_v<TriangleCorners, FaceAccess> && j > 0 && faces.face_of(corners[j - 1]) == f;
    const bool is_ready = vectors != nullptr;
    if (weight == Weight::area && is_ready) return again ? NormalSum{} : NormalSum::of(vectors[f]);
    const auto ids = faces[f];
    const auto face = points_of(ids, points);
    return corner_share(weight, ids, face, is_ready ? vectors[f] : face_vector(face),
                        faces.slot_of(corners[j]), again);
  }
};

template <class T>
using PolygonTerms = CornerTerms<PackedPolygons, AnyItems<const T>>;

template <class Terms, class Entry>
WEFT_HD inline NormalSum sum_star(const Terms& terms, Index vertex, const Entry* entries, Index count) {
  NormalSum sum{};
  for (Index j = 0; j < count; ++j) sum.add(terms(vertex, entries, j));
  return sum;
}

template <class Terms, class T>
struct WriteStar {
  Terms terms;
  AnyItems<T> normals;

  template <class Entry>
  [[gnu::flatten]] WEFT_HD void operator()(Index vertex, const Entry* entries, Index count) const {
    normals.store(vertex, sum_star(terms, vertex, entries, count).template normal<T>());
  }
};

template <class Entry, class Terms, class T>
void write_long_stars(const Cpu& cpu, const StarList<Entry>& stars, const Terms& terms,
                      const Field<T>& normals) {
  const WriteStar<Terms, T> write{terms, {normals}};
  cpu.for_ranges(stars.long_count, 16, [&](std::size_t begin, std::size_t end) {
    for (const Index* i = stars.long_stars + begin; i != stars.long_stars + end; ++i)
      write(stars.vertex(*i), stars[*i], stars.size(*i));
  });
}

/// See star_sums.cuh.
template <class Entry, class Terms, class T>
void write_long_stars(const Cuda& gpu, const StarList<Entry>& stars, const Terms& terms,
                      const Field<T>& normals);

}  // namespace weft::detail

#ifdef __CUDACC__
#include "ops/star_sums.cuh"
#endif
