#include <cstdint>
#include <weft/topology/faces.hpp>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"

TEST_CASE("the first index out of range is named") {
  const Exec exec = executor();
  std::vector<int> ids(3 * 100000, 9);
  CHECK(weft::triangles(exec, upload<3>(exec, ids).view(), 10).corner_count() == 300000);
  ids[3 * 90000] = 11;
  ids[3 * 70000 + 2] = 10;
  CHECK_THROWS_WITH(weft::triangles(exec, upload<3>(exec, ids).view(), 10),
                    "face 70000 has the vertex index 10, but there are 10 vertices");
  ids[7] = -1;
  CHECK_THROWS_WITH(weft::quads(exec, upload<4, weft::SoA>(exec, ids).view(), 12),
                    mentions("face 1 has the vertex index -1"));
  CHECK_THROWS_WITH(weft::triangles(exec, upload<3>(exec, ids).view(), weft::max_count),
                    mentions("index -1"));
}

TEST_CASE("64-bit indices are checked before they are narrowed") {
  const Exec exec = executor();
  const auto ids = upload<3>(exec, std::vector<std::int64_t>{0, 1, (std::int64_t{1} << 32) + 2});
  CHECK_THROWS_WITH(weft::triangles(exec, ids, 3), mentions("4294967298"));
  CHECK_THROWS_WITH(weft::triangles(exec, ids, std::size_t{1} << 33), mentions("more than the limit"));
}

TEST_CASE("the offsets of polygons must rise from zero to the end") {
  const Exec exec = executor();
  const auto corners = upload<1>(exec, std::vector<int>{0, 1, 2, 0, 2, 3, 4});
  const auto faces_with = [&](const std::vector<int>& offsets, std::size_t vertices = 5) {
    return weft::polygons(exec, corners, upload<1>(exec, offsets).view(), vertices).size();
  };
  CHECK(faces_with({0, 3, 3, 7}) == 3);
  CHECK_THROWS_WITH(faces_with({1, 3, 7}), mentions("offset 0 is 1"));
  CHECK_THROWS_WITH(faces_with({0, 4, 3, 7}), mentions("offset 2 is 3"));
  CHECK_THROWS_WITH(faces_with({0, -3, 7}), mentions("offset 1 is -3"));
  CHECK_THROWS_WITH(faces_with({0, 3}), mentions("offset 1 is 3"));
  CHECK_THROWS_WITH(faces_with({}), mentions("no offsets"));
  CHECK_THROWS_WITH(faces_with({0, 3, 7}, 4), mentions("corner 6 has the vertex index 4"));
}

TEST_CASE("a polygon past the limit is refused") {
  const Exec exec = executor();
  const std::vector<weft::Index> offsets{0, weft::max_polygon_corners + 1};
  CHECK_THROWS_WITH(weft::polygons(exec, upload<1>(exec, std::vector<int>(offsets[1])).view(),
                                   upload<1>(exec, offsets).view(), 1),
                    mentions("corners in one polygon"));
}
