#pragma once

// Stars that stand one after another in memory. They take longer to find than `Stars`, but are quicker to
// visit again, and many threads can share a long one.

#include <weft/topology/faces.hpp>

#include "exec/primitives.hpp"

namespace weft::detail {

/// A star with more corners than this is long.
inline constexpr Index short_star = 32;

template <class Body>
inline constexpr bool takes_only_size = requires(const Body& body) { body(Index{}, Index{}); };

template <class Body, class Corner>
WEFT_HD void visit_star(const Body& body, Index vertex, [[maybe_unused]] const Corner* corners, Index count) {
  if constexpr (takes_only_size<Body>)
    body(vertex, count);
  else
    body(vertex, corners, count);
}

/// A star has one entry for each corner: the corner itself, or something made from it.
template <class Entry>
struct StarList {
  Index count;
  const Index* vertices;  // null if each vertex has the star of its own number
  const Index* starts;
  const Entry* entries;
  Index long_count;
  const Index* long_stars;

  WEFT_HD Index vertex(Index star) const { return vertices == nullptr ? star : vertices[star]; }
  WEFT_HD Index size(Index star) const { return starts[star + 1] - starts[star]; }
  WEFT_HD const Entry* operator[](Index star) const { return entries + starts[star]; }
};

struct SortedStars {
  Index count = 0;
  Index entry_count = 0;
  Buffer<Index> vertices;
  Buffer<Index> starts;
  Buffer<char> entries;
  Buffer<Index> long_stars;

  template <class Entry>
  StarList<Entry> list() const {
    return {count,
            vertices.data(),
            starts.data(),
            reinterpret_cast<const Entry*>(entries.data()),
            static_cast<Index>(long_stars.size()),
            long_stars.data()};
  }

  /// As for `Stars`. The entries are corners.
  template <class Exec, class FaceAccess, class Body>
  void for_each(const Exec& exec, const FaceAccess& /*faces*/, const Body& body) const {
    weft::for_each(exec, count, [=, stars = list<typename FaceAccess::Corner>()] WEFT_BACKEND(std::size_t i) {
      visit_star(body, stars.vertex(i), stars[i], stars.size(i));
    });
  }
};

/// The stars of the vertices that `ranks`, which is from `rank_chosen`, has chosen; of all if it is empty.
/// Waits.
template <class Exec>
SortedStars sort_stars(const Exec& exec, const FaceList& faces, const Buffer<Index>& ranks,
                       Lifetime lifetime = Lifetime::scratch);

}  // namespace weft::detail
