#include <weft/plan/compress.hpp>

#include "plan/face_patches.hpp"
#include "plan/patch_lists.hpp"

namespace weft {
namespace detail {
namespace {

struct FacePatchStorage {
  Faces<Device> faces;
  Buffer<Index> starts;
  Buffer<Index> vertices;
  Buffer<std::uint32_t> triangles;
  FacePatches view{};
};

/// Returns false if more than 1 in 16 patches have too many vertices.
bool pack_triangles(const Cuda& gpu, FacePatchStorage& packed) {
  const FaceList& list = packed.faces.list();
  constexpr std::size_t corners_each = 3 * patch_size;
  const std::size_t count = list.corner_count;
  const std::size_t patches = divide_up(count, corners_each);
  const Mention mention(list.vertex_count);
  const AnyTriangles faces(list);
  auto corners = tabulate<Index>(gpu, count, [] __device__(std::size_t c) { return c; });
  auto keys = tabulate<std::uint64_t>(gpu, count, [=] __device__(std::size_t c) {
    return mention.key(c / corners_each, faces.vertex_of(c));
  });
  const Buffer<Index> ranks = rank_mentions(gpu, mention, patches, keys, corners);
  const Index* rank = ranks.data();
  packed.starts = tabulate<Index>(
      gpu, patches + 1,
      [=] __device__(std::size_t patch) { return rank[lesser(patch * corners_each, count)]; },
      Lifetime::lasting);
  const Index* start = packed.starts.data();
  const auto is_scattered = [=]
      __device__(std::size_t patch) -> Index { return start[patch + 1] - start[patch] > patch_size; };
  if (reduce(gpu, patches, Index{0}, is_scattered, Sum{}) > patches / 16) return false;

  packed.vertices = {gpu, total(gpu, ranks), Lifetime::lasting};
  const Buffer<std::uint16_t> places(gpu, count);
  std::uint16_t* place = places.data();
  for_each(gpu, count,
           [=, key = keys.data(), corner = corners.data(), vertex = packed.vertices.data()]
           __device__(std::size_t i) {
             if (rank[i + 1] != rank[i]) vertex[rank[i]] = mention.vertex(key[i]);
             place[corner[i]] = rank[i + 1] - 1 - start[i / corners_each];
           });
  packed.triangles = tabulate<std::uint32_t>(
      gpu, list.size,
      [=] __device__(std::size_t f) {
        return FacePatches::triangle({place[3 * f], place[3 * f + 1], place[3 * f + 2]});
      },
      Lifetime::lasting);
  packed.view = {start, packed.vertices.data(), packed.triangles.data()};
  gpu.synchronize();
  return true;
}

}  // namespace
}  // namespace detail

Faces<Device> compress(const Cuda& gpu, const Faces<Device>& faces) {
  detail::FaceList list = faces.list();
  if (list.arity != 3 || list.size == 0 || list.patches != nullptr) return faces;
  const auto packed = std::make_shared<detail::FacePatchStorage>();
  packed->faces = faces;
  if (!detail::pack_triangles(gpu, *packed)) return faces;
  list.patches = &packed->view;
  return {list, packed};
}

}  // namespace weft
