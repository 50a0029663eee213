#pragma once

// The first step of a plan: the ring of each vertex, by the caller's numbers. It depends on connectivity
// alone. A polygon counts as a fan of triangles from the vertex, which has the same area vector.

#include "plan/patches.hpp"
#include "topology/face_access.hpp"
#include "topology/sorted_stars.hpp"

namespace weft::detail {

inline constexpr Index most_ring_links = short_star;
inline constexpr Index ring_gap = 2;  // an open fan has this many more places than links

struct Rings {
  const Index* starts;
  Index* ids;
  std::uint8_t* lengths;
  std::uint8_t* loose;

  WEFT_HD Index* of(std::size_t v) const { return ids + starts[v]; }
};

template <class FaceAccess>
WEFT_HD Link link_at(const FaceAccess& faces, typename FaceAccess::Corner corner) {
  const auto ids = faces[faces.face_of(corner)];
  const Index k = faces.slot_of(corner);
  return {ids[slot_after(ids, k)], ids[slot_before(ids, k)]};
}

/// A link across a polygon, with the corner's place in its star.
struct PolygonLink : Link {
  Index place;
};

/// The places that each vertex's ring may need, or none if it has too many links.
template <class FaceAccess>
struct MeasureRing {
  FaceAccess faces;
  Index* rooms;

  WEFT_HD void operator()(Index vertex, Index valence) const
    requires(!is_polygon_access<FaceAccess>)
  {
    make_room(vertex, valence);
  }

  WEFT_HD void operator()(Index vertex, const typename FaceAccess::Corner* corners, Index valence) const {
    Index links = 0;
    for (Index j = 0; j < valence && links <= most_ring_links; ++j)
      links += greater<Index>(faces[faces.face_of(corners[j])].size(), 3) - 2;
    make_room(vertex, links);
  }

  WEFT_HD void make_room(Index vertex, Index links) const {
    rooms[vertex] = links <= most_ring_links ? links + ring_gap : 0;
  }
};

template <class FaceAccess>
struct ChainRing {
  using Corner = typename FaceAccess::Corner;
  static constexpr bool has_polygons = is_polygon_access<FaceAccess>;
  using AnyLink = std::conditional_t<has_polygons, PolygonLink, Link>;
  FaceAccess faces;
  Rings rings;

  WEFT_HD void operator()(Index vertex, const Corner* corners, Index valence) const {
    rings.lengths[vertex] = 0;
    rings.loose[vertex] = 1;
    if (rings.starts[vertex] == rings.starts[vertex + 1]) return;
    AnyLink links[most_ring_links];
    const Index count = collect(vertex, corners, valence, links);

    if (chain(links, count) < count) return;

    Index* ring = rings.of(vertex);
    Index length = 0;
    if (count > 0 && links[0].from != links[count - 1].to) {
      ring[length++] = vertex;
      ring[length++] = links[0].from;
    }
    for (Index j = 0; j < count; ++j) {
      if constexpr (has_polygons) {
        const Corner corner = corners[links[j].place];
        const auto ids = faces[faces.face_of(corner)];
        for (Index steps = 2; steps + 1 < ids.size(); ++steps)
          ring[length++] = ids[slot_after(ids, faces.slot_of(corner), steps)];
      }
      ring[length++] = links[j].to;
    }
    rings.lengths[vertex] = length;
    rings.loose[vertex] = 0;
  }

  /// Leaves out triangles that repeat an index, and pairs that are each other's back: they add nothing.
  WEFT_HD Index collect(Index vertex, const Corner* corners, Index valence, Link* links) const {
    Index count = 0;
    for (Index j = 0; j < valence; ++j) {
      const Link link = link_at(faces, corners[j]);
      if (link.from == link.to || link.from == vertex || link.to == vertex) continue;
      const Index back =
          find(0, count, [&](Index i) { return (links[i].from == link.to) & (links[i].to == link.from); });
      if (back < count)
        links[back] = links[--count];
      else
        links[count++] = link;
    }
    return count;
  }

  /// Takes each polygon once, and whole, so that a point which is not finite always shows in the sum.
  WEFT_HD Index collect(Index /*vertex*/, const Corner* corners, Index valence, PolygonLink* links) const {
    Index count = 0;
    for (Index j = 0; j < valence; ++j) {
      const Index f = faces.face_of(corners[j]);
      if (faces[f].size() >= 3 && (j == 0 || faces.face_of(corners[j - 1]) != f))
        links[count++] = {link_at(faces, corners[j]), j};
    }
    return count;
  }

  /// Orders the links so that each starts where the last ended. Returns how many could be.
  WEFT_HD static Index chain(AnyLink* links, Index count) {
    const Index joined = chain_from(0, links, count);
    if (joined == count) return count;
    // An open fan must be walked from the link that no other leads to.
    const Index start = find(0, count, [&](Index j) {
      return find(0, count, [&](Index i) { return links[i].to == links[j].from; }) == count;
    });
    return start < count ? chain_from(start, links, count) : joined;
  }

  WEFT_HD static Index chain_from(Index next, AnyLink* links, Index count) {
    Index joined = 0;
    while (next < count) {
      const AnyLink link = links[next];
      links[next] = links[joined];
      links[joined++] = link;
      next = find(joined, count, [&](Index i) { return links[i].from == link.to; });
    }
    return joined;
  }

  /// The last index in [begin, end) that passes, or `end`. Not stopping early saves a mispredicted branch.
  template <class Test>
  WEFT_HD static Index find(Index begin, Index end, const Test& passes) {
    Index found = end;
    for (Index i = begin; i < end; ++i) found = passes(i) ? i : found;
    return found;
  }
};

}  // namespace weft::detail
