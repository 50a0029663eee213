#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "topology/bins.hpp"
#include "topology/face_access.hpp"
#include "topology/sorted_stars.hpp"
#include "topology/stars.hpp"
#include "topology/vertex_pages.hpp"

namespace weft::detail {

template <class FaceAccess, class Visit>
void for_each_vertex(const FaceAccess& faces, std::size_t begin, std::size_t end, const Visit& visit) {
  if constexpr (std::is_same_v<FaceAccess, PackedTriangles>) {
    for (std::size_t i = 0; i < 3 * (end - begin); ++i) visit(faces.ids[3 * begin + i]);
  } else if constexpr (std::is_same_v<FaceAccess, PackedPolygons>) {
    for (const Index v : std::span(faces[begin].begin(), faces[end - 1].end())) visit(v);
  } else {
    for (; begin < end; ++begin) {
      const auto ids = faces[begin];
      for (Index k = 0; k < ids.size(); ++k) visit(ids[k]);
    }
  }
}

template <class FaceAccess>
void prefetch_face(const FaceAccess& faces, Index f) {
  if constexpr (std::is_same_v<FaceAccess, PackedTriangles>) prefetch(faces.ids + std::size_t{3} * f);
  if constexpr (std::is_same_v<FaceAccess, PackedPolygons>) prefetch(faces[f].begin());
}

/// Stars are found one bin at a time.
template <>
class Stars<Host> {
 public:
  /// Its vertices have rows, which count from 0.
  struct Bin {
    const VertexPages& pages;
    Index first;  // place
    Index size;
    const Bins& bins;
    std::size_t number;

    /// It is `size` or more for a vertex of another bin.
    Index row_of(Index vertex) const { return pages.place(vertex) - first; }
    Index vertex_at(Index row) const { return pages.vertex_at(first + row); }

    /// See `Bins::for_each_group`.
    template <class FaceAccess, class Visit, class Soon>
    void for_each_group(const FaceAccess& faces, const Visit& visit, const Soon& soon) const {
      bins.for_each_group(number, visit, soon, [&](CellGroup group) {
        group.sample().for_each([&](Index f) { prefetch_face(faces, f); });
      });
    }
  };

  template <class FaceAccess>
  Stars(const Cpu& cpu, const FaceAccess& faces, const FaceList& list)
      : vertex_count_(list.vertex_count),
        pages_(faces, list.size, vertex_count_, bits_for(cpu, vertex_count_, false)),
        bits_(bits_for(cpu, vertex_count_, pages_.are_scattered())),
        bins_(
            cpu, list.size,
            [faces, &pages = pages_, moved = pages_.are_moved()](std::size_t begin, std::size_t end,
                                                                 const auto& visit) {
              if (moved)
                for_each_vertex(faces, begin, end, [&](Index v) { visit(pages.moved_place(v)); });
              else
                for_each_vertex(faces, begin, end, visit);
            },
            vertex_count_, bits_) {}

  bool are_far() const { return pages_.are_far(); }

  template <class Body>
  void for_each_bin(const Cpu& cpu, const Body& body) const {
    cpu.for_ranges(vertex_count_, std::size_t{1} << bits_, [&](std::size_t begin, std::size_t end) {
      body(Bin{pages_, static_cast<Index>(begin), static_cast<Index>(end - begin), bins_, begin >> bits_});
    });
  }

  template <class FaceAccess, class Body>
  void for_each(const Cpu& cpu, const FaceAccess& faces, const Body& body) const {
    for_each_bin(cpu, [&](const Bin& bin) {
      const auto for_each_corner = [&](const auto& visit) {
        const auto visit_face = [&](Index f) {
          const auto face = faces[f];
          for (Index k = 0; k < face.size(); ++k)
            if (const Index row = bin.row_of(face[k]); row < bin.size) visit(row, faces.corner(f, k));
        };
        bin.for_each_group(faces, [&](CellGroup group) { group.for_each(visit_face); }, [](CellGroup) {});
      };
      std::vector<Index> starts(bin.size + 2);
      for_each_corner([&](Index v, auto /*corner*/) { ++starts[v + 2]; });
      if constexpr (takes_only_size<Body>) {
        for (Index v = 0; v < bin.size; ++v) body(bin.vertex_at(v), starts[v + 2]);
      } else {
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        const Buffer<typename FaceAccess::Corner> corners(cpu, starts.back());
        for_each_corner([&](Index v, auto corner) { corners.data()[starts[v + 1]++] = corner; });
        for (Index v = 0; v < bin.size; ++v)
          body(bin.vertex_at(v), corners.data() + starts[v], starts[v + 1] - starts[v]);
      }
    });
  }

 private:
  /// Fewer faces straddle large bins, but a bin should stay in cache, and each thread needs a few, or at
  /// least one. In a scattered mesh, reading a face again for each corner costs more than leaving the cache.
  static int bits_for(const Cpu& cpu, std::size_t vertex_count, bool is_scattered) {
    const std::size_t each = vertex_count / cpu.threads();
    if (is_scattered) return std::clamp<int>(std::bit_width(each), 16, 20);
    const int for_one = vertex_count < 1 << 13 ? 13 : std::clamp<int>(std::bit_width(each * 3 / 4), 12, 14);
    return std::clamp<int>(std::bit_width(each / 8), for_one, 16);
  }

  std::size_t vertex_count_;
  VertexPages pages_;
  int bits_;
  Bins bins_;
};

}  // namespace weft::detail
