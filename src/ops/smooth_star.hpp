#pragma once

// Splits the star of a vertex into the groups of corners that smooth edges connect, in linear time.

#include <bit>
#include <cstdint>

#include "math/normal_sum.hpp"

namespace weft::detail {

/// Across an edge with more faces than this, only this many are compared, to keep the time linear.
inline constexpr Index most_faces_at_an_edge = 16;

WEFT_HD inline Index lowest_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __ffs(bits) - 1;
#else
  return std::countr_zero(bits);
#endif
}

/// A corner of a star. It has no padding, since it may be copied to the host.
template <class T>
struct Wedge {
  Vec3<T> normal;         // of its face, and in the end of its group
  Index next, previous;   // the vertices at the ends of its edges
  std::uint16_t again;    // whether the wedge before is of the same face
  std::uint16_t repeats;  // whether `previous` is its own vertex, so that there is no such edge
  Index parent;           // in a union-find, where the lowest member stands for its group
  Index head, chained;    // list j starts at the head of wedge j, and goes on by `chained`

  WEFT_HD bool has_area() const { return !(normal == Vec3<T>{}); }
};

/// A star of `Few` wedges, at most as many as may be at an edge, is searched whole. That is quicker than
/// following lists, whose branches cannot be predicted.
template <class T, bool Few>
struct WedgeStar {
  Wedge<T>* wedges;
  Index count;

  /// Gives each wedge the normal of its group. `term(j)` is the NormalSum of wedge j.
  template <class Term>
  WEFT_HD void smooth(T least_cosine, const Term& term) const {
    join_across_smooth_edges(least_cosine);
    if constexpr (!Few) {
      clear_lists();
      for (Index j = count; j-- > 0;) push(j, group_of(j));
    }
    for (Index group = 0; group < count; ++group) {
      if (wedges[group].parent != group) continue;
      NormalSum sum{};
      for_each_member(group, [&](Index j) { sum.add(term(j)); });
      const Vec3<T> normal = sum.normal<T>();
      for_each_member(group, [&](Index j) { wedges[j].normal = normal; });
    }
  }

 private:
  WEFT_HD void join_across_smooth_edges(T least_cosine) const {
    if constexpr (!Few) clear_lists();
    Index first_with_area = count - 1;
    for (Index j = 0; j < count; ++j) {
      wedges[j].parent = j;
      if (!wedges[j].has_area()) {
        wedges[j].next = max_count;
        continue;
      }
      first_with_area = lesser(first_with_area, j);
      if constexpr (!Few) list_by_next(j);
    }
    for (Index j = 0; j < count; ++j) {
      // A face with no area borrows a neighbour's normal. It must not bridge a sharp edge.
      if (wedges[j].next == max_count) {
        join(j, first_with_area);
        continue;
      }
      if (wedges[j].again != 0) join(j - 1, j);
      if (wedges[j].repeats != 0) continue;
      for_each_leading_to(wedges[j].previous, [&](Index i) {
        if (dot(wedges[j].normal, wedges[i].normal) >= least_cosine) join(j, i);
      });
    }
  }

  /// Fibonacci hashing.
  WEFT_HD Index list_for(Index vertex) const { return std::uint64_t{vertex * 0x9e3779b1U} * count >> 32; }

  WEFT_HD void list_by_next(Index j) const {
    Index listed = 0;
    for_each_leading_to(wedges[j].next, [&](Index) { ++listed; });
    if (listed < most_faces_at_an_edge) push(j, list_for(wedges[j].next));
  }

  template <class Visit>
  WEFT_HD void for_each_leading_to(Index vertex, const Visit& visit) const {
    for_each_if(list_for(vertex), [&](Index i) { return wedges[i].next == vertex; }, visit);
  }
  template <class Visit>
  WEFT_HD void for_each_member(Index group, const Visit& visit) const {
    for_each_if(group, [&](Index i) { return !Few || wedges[i].parent == group; }, visit);
  }

  /// All wedges that pass the test are in `list`.
  template <class Test, class Visit>
  WEFT_HD void for_each_if(Index list, const Test& passes, const Visit& visit) const {
    if constexpr (Few) {
      unsigned found = 0;
      for (Index j = 0; j < count; ++j) found |= unsigned{passes(j)} << j;
      for (; found != 0; found &= found - 1) visit(lowest_bit(found));
    } else {
      for (Index j = wedges[list].head; j != max_count; j = wedges[j].chained)
        if (passes(j)) visit(j);
    }
  }

  WEFT_HD void clear_lists() const {
    for (Index j = 0; j < count; ++j) wedges[j].head = max_count;
  }
  WEFT_HD void push(Index j, Index list) const {
    wedges[j].chained = wedges[list].head;
    wedges[list].head = j;
  }

  WEFT_HD Index group_of(Index j) const {
    while (!Few && wedges[j].parent != j) j = wedges[j].parent = wedges[wedges[j].parent].parent;
    return wedges[j].parent;
  }
  WEFT_HD void join(Index a, Index b) const {
    a = group_of(a);
    b = group_of(b);
    if constexpr (Few)
      for (Index j = 0; j < count; ++j)
        wedges[j].parent = wedges[j].parent == greater(a, b) ? lesser(a, b) : wedges[j].parent;
    else
      wedges[greater(a, b)].parent = lesser(a, b);
  }
};

/// Smooths `count` stars that stand in a row, with a term for each wedge.
template <class Exec, class T>
void smooth_stars(const Exec& exec, std::size_t count, const Index* starts, Wedge<T>* wedges,
                  const NormalSum* terms, T least_cosine);

}  // namespace weft::detail
