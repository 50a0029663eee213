#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "exec/primitives.hpp"
#include "topology/face_access.hpp"
#include "topology/stars.hpp"

namespace weft::detail {

/// Lists the faces that touch each bin of consecutive vertices. One thread then has a bin to itself, in
/// cache.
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
        bin_bits_(bits_for(cpu, vertex_count_)),
        starts_(divide_up(vertex_count_, bin_size()) + 1) {
    const std::size_t bins = starts_.size() - 1;
    if (bins == 1) {
      faces_ = tabulate<Index>(cpu, starts_[1] = list.size, [](std::size_t f) { return f; });
      return;
    }
    const std::size_t grain = std::max<std::size_t>(16384, divide_up(list.size, 2 * cpu.threads()));
    std::vector<std::vector<Index>> places(divide_up(list.size, grain), std::vector<Index>(bins));
    const auto for_each_touch = [&](const auto& visit) {
      cpu.for_ranges(list.size, grain, [&](std::size_t begin, std::size_t end) {
        visit_touches(faces, bin_bits_, begin, end, places[begin / grain], visit);
      });
    };

    for_each_touch([](Index /*place*/, Index /*face*/) {});
    for (std::size_t bin = 0; bin < bins; ++bin) {
      Index next = starts_[bin];
      for (std::vector<Index>& range : places) next += std::exchange(range[bin], next);
      starts_[bin + 1] = next;
    }
    faces_ = Buffer<Index>(cpu, starts_.back());
    for_each_touch([listed = faces_.data()](Index place, Index face) { listed[place] = face; });
  }

  template <class Body>
  void for_each_bin(const Cpu& cpu, const Body& body) const {
    cpu.for_ranges(vertex_count_, bin_size(), [&](std::size_t begin, std::size_t end) {
      const Index* start = &starts_[begin >> bin_bits_];
      body(Bin{static_cast<Index>(begin),
               static_cast<Index>(end - begin),
               {faces_.data() + start[0], faces_.data() + start[1]}});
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
  std::size_t bin_size() const { return std::size_t{1} << bin_bits_; }

  /// Calls `visit(places[bin]++, face)` once for each bin that each face touches.
  template <class FaceAccess, class Visit>
  static void visit_touches(FaceAccess faces, int bits, std::size_t begin, std::size_t end,
                            std::vector<Index>& places, Visit visit) {
    std::vector<Index> latest_face(places.size(), max_count);
    for (Index f = begin; f < end; ++f) {
      const auto face = faces[f];
      Index differing = 0;
      for (Index k = 1; k < face.size(); ++k) differing |= face[k] ^ face[0];
      if (differing >> bits == 0 && face.size() > 0) {
        visit(places[face[0] >> bits]++, f);
        continue;
      }
      for (Index k = 0; k < face.size(); ++k)
        if (const Index bin = face[k] >> bits; std::exchange(latest_face[bin], f) != f)
          visit(places[bin]++, f);
    }
  }

  std::size_t vertex_count_;
  int bin_bits_;
  std::vector<Index> starts_;
  Buffer<Index> faces_;
};

}  // namespace weft::detail
