#include "topology/sorted_stars.hpp"

#include <bit>

#include "exec/backend.hpp"
#include "topology/face_access.hpp"
#include "topology/stars.hpp"

namespace weft::detail {
namespace {

template <class FaceAccess>
void sort_corners(const Backend& exec, const FaceAccess& faces, std::size_t face_count, const Index* rank,
                  Lifetime lifetime, SortedStars& stars) {
  using Corner = typename FaceAccess::Corner;
  const auto is_chosen = [=] WEFT_BACKEND(Index v) { return rank == nullptr || rank[v] != rank[v + 1]; };
  const Buffer<Index> starts = run_starts(exec, face_count, [=] WEFT_BACKEND(std::size_t f) {
    const auto face = faces[f];
    Index count = 0;
    for (Index k = 0; k < face.size(); ++k) count += is_chosen(face[k]) ? 1 : 0;
    return count;
  });
  const Index count = stars.entry_count = total(exec, starts);
  const Buffer<Corner> corners(exec, count);
  Buffer<Index> keys(exec, count);
  Buffer<Index> places(exec, count);
  Corner* corner = corners.data();
  for_each(exec, face_count,
           [=, start = starts.data(), key = keys.data(), place = places.data()] WEFT_BACKEND(std::size_t f) {
             const auto face = faces[f];
             for (Index k = 0, i = start[f]; i < start[f + 1]; ++k) {
               if (!is_chosen(face[k])) continue;
               corner[i] = faces.corner(f, k);
               key[i] = rank == nullptr ? face[k] : rank[face[k]];
               place[i] = i;
               ++i;
             }
           });
  sort_pairs(exec, keys, places, std::bit_width(stars.count));

  stars.entries = {exec, count * sizeof(Corner), lifetime};
  for_each(exec, count,
           [=, sorted = reinterpret_cast<Corner*>(stars.entries.data()), place = places.data()]
           WEFT_BACKEND(std::size_t i) { sorted[i] = corner[place[i]]; });
  stars.starts = key_starts(exec, keys, stars.count, lifetime);
}

/// A CPU sorts in its cache, bin by bin, sooner than it sorts all at once.
template <class Exec, class FaceAccess>
void copy_all_stars(const Exec& exec, const FaceAccess& faces, const FaceList& list, Lifetime lifetime,
                    SortedStars& stars) {
  using Corner = typename FaceAccess::Corner;
  stars.entry_count = list.corner_count;
  stars.starts = {exec, list.vertex_count + 1, lifetime};
  stars.entries = {exec, list.corner_count * sizeof(Corner), lifetime};
  const auto found = find_stars(exec, list);
  Index* starts = stars.starts.data();
  found.for_each(exec, faces, [=](Index v, Index count) { starts[v] = count; });
  scan_to_total(exec, stars.starts);
  found.for_each(exec, faces,
                 [=, all = reinterpret_cast<Corner*>(stars.entries.data())](Index v, const Corner* corners,
                                                                            Index count) {
                   for (Index j = 0; j < count; ++j) all[starts[v] + j] = corners[j];
                 });
}

Buffer<Index> long_stars(const Backend& exec, const SortedStars& stars, Lifetime lifetime) {
  const auto is_long = [list = stars.list<char>()]
      WEFT_BACKEND(std::size_t i) { return list.size(i) > short_star; };
  return list_chosen(exec, rank_chosen(exec, stars.count, is_long), lifetime);
}

}  // namespace

template <class Exec>
SortedStars sort_stars(const Exec& exec, const FaceList& faces, const Buffer<Index>& ranks,
                       Lifetime lifetime) {
  SortedStars stars;
  if (ranks.size() > 0) stars.vertices = list_chosen(exec, ranks, lifetime);
  stars.count = ranks.size() > 0 ? stars.vertices.size() : faces.vertex_count;
  if (stars.count == 0) return stars;
  with_faces(faces, [&](const auto& access) {
    if constexpr (std::is_same_v<Exec, Cpu>)
      if (ranks.size() == 0) return copy_all_stars(exec, access, faces, lifetime, stars);
    sort_corners(exec, access, faces.size, ranks.data(), lifetime, stars);
  });
  stars.long_stars = long_stars(exec, stars, lifetime);
  return stars;
}

template SortedStars sort_stars(const Backend&, const FaceList&, const Buffer<Index>&, Lifetime);

}  // namespace weft::detail
