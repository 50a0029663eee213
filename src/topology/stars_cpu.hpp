#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "topology/bins.hpp"
#include "topology/face_access.hpp"
#include "topology/stars.hpp"

namespace weft::detail {

/// Stars are found one bin at a time.
template <>
class Stars<Host> {
 public:
  struct Bin {
    Index first;
    Index size;
    std::span<const Index> faces;  // ascending
  };

  template <class FaceAccess>
  Stars(const Cpu& cpu, const FaceAccess& faces, const FaceList& list)
      : vertex_count_(list.vertex_count),
        bits_(bits_for(cpu, vertex_count_)),
        bins_(cpu, list.size, [faces](Index f) { return faces[f]; }, vertex_count_, bits_) {}

  template <class Body>
  void for_each_bin(const Cpu& cpu, const Body& body) const {
    cpu.for_ranges(vertex_count_, std::size_t{1} << bits_, [&](std::size_t begin, std::size_t end) {
      body(Bin{static_cast<Index>(begin), static_cast<Index>(end - begin), bins_[begin >> bits_]});
    });
  }

  template <class FaceAccess, class Body>
  void for_each(const Cpu& cpu, const FaceAccess& faces, const Body& body) const {
    for_each_bin(cpu, [&](const Bin& bin) {
      const auto for_each_corner = [&](const auto& visit) {
        for (const Index f : bin.faces) {
          const auto face = faces[f];
          for (Index k = 0; k < face.size(); ++k)
            if (face[k] - bin.first < bin.size) visit(face[k] - bin.first, faces.corner(f, k));
        }
      };
      std::vector<Index> starts(bin.size + 2);
      for_each_corner([&](Index v, auto /*corner*/) { ++starts[v + 2]; });
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      const Buffer<typename FaceAccess::Corner> corners(cpu, starts.back());
      for_each_corner([&](Index v, auto corner) { corners.data()[starts[v + 1]++] = corner; });
      for (Index v = 0; v < bin.size; ++v)
        body(bin.first + v, corners.data() + starts[v], starts[v + 1] - starts[v]);
    });
  }

 private:
  /// Fewer faces straddle large bins, but a bin must fit in a core's cache, and each thread needs a few.
  static int bits_for(const Cpu& cpu, std::size_t vertex_count) {
    return std::clamp<int>(std::bit_width(vertex_count / 8 / cpu.threads()), 11, 14);
  }

  std::size_t vertex_count_;
  int bits_;
  Bins bins_;
};

}  // namespace weft::detail
