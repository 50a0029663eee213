#pragma once

#include <algorithm>
#include <vector>

#include "exec/primitives.hpp"
#include "math/mix.hpp"

namespace weft::detail {

/// Gives each vertex a place, so that few faces straddle bins of consecutive places. A subdivided mesh
/// numbers a face's vertices far apart, though each level follows the faces. So pages of vertices are put in
/// the order in which a sample of the faces comes to them, where that helps.
class VertexPages {
 public:
  static constexpr Index page = 64;

  template <class FaceAccess>
  VertexPages(const FaceAccess& faces, std::size_t face_count, std::size_t vertex_count, int bin_bits) {
    if (vertex_count >> bin_bits < 2) return;
    const std::size_t before = straddling(faces, face_count, bin_bits);
    if (before < probes / 3) return;
    order_pages(faces, face_count, vertex_count);
    const std::size_t after = straddling(faces, face_count, bin_bits);
    if (after + probes / 4 <= before) return;
    *this = {};
    const auto mostly_apart_by = [&](Index distance) {
      return probed(faces, face_count, [=](const auto& ids) {
               return ids.size() >= 3 &&
                      std::min({ids[0] ^ ids[1], ids[1] ^ ids[2], ids[2] ^ ids[0]}) >= distance;
             }) > probes / 2;
    };
    are_scattered_ = before > probes * 3 / 4 && mostly_apart_by(8);
    are_far_ = are_scattered_ && vertex_count > 1 << 18 && mostly_apart_by(4096);
  }

  /// Whether most faces straddle bins, with no cure. Those of a fan do, but have two vertices side by side.
  bool are_scattered() const { return are_scattered_; }
  /// And besides, they miss the cache at every corner.
  bool are_far() const { return are_far_; }
  /// Whether any vertex may differ from its place.
  bool are_moved() const { return !shifts_.empty(); }
  Index moved_place(Index vertex) const { return vertex + shifts_[vertex / page]; }
  void find_places(const Index* vertices, std::size_t count, Index* places) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) places[i] = moved_place(vertices[i]);
  }
  Index place(Index vertex) const { return are_moved() ? moved_place(vertex) : vertex; }
  Index vertex_at(Index place) const {
    return are_moved() ? pages_[place / page] * page + place % page : place;
  }

 private:
  static constexpr std::size_t probes = 256;

  VertexPages() = default;

  template <class FaceAccess, class Test>
  static std::size_t probed(const FaceAccess& faces, std::size_t count, const Test& passes) {
    std::size_t found = 0;
    for (std::size_t probe = 0; probe < probes && count > 0; ++probe)
      found += passes(faces[golden_place(probe, count)]) ? 1 : 0;
    return found;
  }

  template <class FaceAccess>
  std::size_t straddling(const FaceAccess& faces, std::size_t count, int bin_bits) const {
    return probed(faces, count, [&](const auto& ids) {
      Index differing = 0;
      for (Index k = 1; k < std::min<Index>(ids.size(), 4); ++k) differing |= place(ids[k]) ^ place(ids[0]);
      return differing >> bin_bits != 0;
    });
  }

  template <class FaceAccess>
  void order_pages(const FaceAccess& faces, std::size_t face_count, std::size_t vertex_count) {
    constexpr std::size_t step = 37;  // a prime, since subdivision repeats in powers of two and three
    constexpr Index unseen = 1;
    const std::size_t whole = vertex_count / page;  // a partial page stays last
    shifts_.assign(whole + 1, unseen);
    shifts_[whole] = 0;
    pages_.reserve(whole + 1);
    const auto see = [&](Index number) {
      if (shifts_[number] != unseen) return;
      shifts_[number] = (pages_.size() - number) * page;
      pages_.push_back(number);
    };
    for (std::size_t f = 0; f < face_count; f += step) {
      const auto ids = faces[f];
      for (Index k = 0; k < ids.size(); ++k) see(ids[k] / page);
    }
    for (Index number = 0; number < whole; ++number) see(number);
    pages_.push_back(whole);
  }

  std::vector<Index> shifts_;  // from each page's vertices to their places, modulo 2^32
  std::vector<Index> pages_;
  bool are_scattered_ = false;
  bool are_far_ = false;
};

}  // namespace weft::detail
