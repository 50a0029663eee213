#pragma once

// The first step of a plan: the ring of each vertex, by the caller's numbers. It depends on connectivity
// alone.

#include "plan/patches.hpp"

namespace weft::detail {

inline constexpr Index most_ring_links = 32;
inline constexpr Index ring_gap = 2;  // an open fan has this many more places than links

struct Rings {
  const Index* star_starts;
  Index* ids;
  std::uint8_t* lengths;
  std::uint8_t* loose;

  WEFT_HD Index valence(std::size_t v) const { return star_starts[v + 1] - star_starts[v]; }
  WEFT_HD Index* of(std::size_t v) const { return ids + star_starts[v] + ring_gap * v; }
};

template <class Triangles>
WEFT_HD Link link_at(const Triangles& faces, Index corner) {
  const TriangleIds ids = faces[faces.face_of(corner)];
  const Index k = faces.slot_of(corner);
  return k == 0 ? Link{ids.b, ids.c} : k == 1 ? Link{ids.c, ids.a} : Link{ids.a, ids.b};
}

template <class Triangles>
struct ChainRing {
  Triangles faces;
  Rings rings;

  WEFT_HD void operator()(Index vertex, const Index* corners, Index valence) const {
    rings.lengths[vertex] = 0;
    rings.loose[vertex] = 1;
    if (valence > most_ring_links) return;
    Link links[most_ring_links];
    const Index count = collect(vertex, corners, valence, links);

    if (chain(links, count) < count) return;

    Index* ring = rings.of(vertex);
    Index length = 0;
    if (count > 0 && links[0].from != links[count - 1].to) {
      ring[length++] = vertex;
      ring[length++] = links[0].from;
    }
    for (Index j = 0; j < count; ++j) ring[length++] = links[j].to;
    rings.lengths[vertex] = length;
    rings.loose[vertex] = 0;
  }

  /// Leaves out triangles that repeat an index, and pairs that are each other's back: they add nothing.
  WEFT_HD Index collect(Index vertex, const Index* corners, Index valence, Link* links) const {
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

  /// Orders the links so that each starts where the last ended. Returns how many could be.
  WEFT_HD static Index chain(Link* links, Index count) {
    const Index joined = chain_from(0, links, count);
    if (joined == count) return count;
    // An open fan must be walked from the link that no other leads to.
    const Index start = find(0, count, [&](Index j) {
      return find(0, count, [&](Index i) { return links[i].to == links[j].from; }) == count;
    });
    return start < count ? chain_from(start, links, count) : joined;
  }

  WEFT_HD static Index chain_from(Index next, Link* links, Index count) {
    Index joined = 0;
    while (next < count) {
      const Link link = links[next];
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
