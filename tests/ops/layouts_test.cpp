#include <cstdint>
#include <weft/ops/transform.hpp>

#include "executor.hpp"
#include "support/catch.hpp"
#include "support/loaded.hpp"
#include "support/user_layouts.hpp"

using weft::Weight;

namespace {

template <class T, class L>
void check_layout(L layout = {}) {
  const Exec exec = executor();
  for (const TestSurface& surface : {sheet(18, 60), shuffled(sheet(50, 40), 1), cone(40), cube()}) {
    auto mesh = load<T>(exec, surface, layout);
    auto plain = load<T>(weft::Cpu(1), surface);
    const weft::Affine<T> shear{{{{1, 0.1F, 0}, {0, 1, 0.3F}, {0.7F, 0, 1}}}, {1, 2, 3}};
    const auto move = [&](auto& loaded) {
      weft::translate(loaded.exec, loaded.points, {0.2F, -0.7F, 0.3F});
      weft::transform(loaded.exec, loaded.points, shear);
      return weft::bounding_box(loaded.exec, loaded.points).upper;
    };
    CHECK(move(mesh) == move(plain));
    CHECK(same_bits(download(exec, mesh.points), download(plain.exec, plain.points)));
    CHECK(same_bits(mesh.everything(Weight::area), plain.everything(Weight::area)));
  }
}

}  // namespace

TEST_CASE("every layout gives the bits of plain AoS") {
  check_layout<float, weft::SoA>();
  check_layout<double, weft::SoA>();
  check_layout<float, weft::PaddedAoS<>>();
  check_layout<double, weft::AlignedAoS>();
  check_layout<float, weft::AoSoA<4>>();
  check_layout<double, weft::AoSoA<32>>();
  check_layout<float>(weft::Strided{7, 2});
  check_layout<double, Backwards>();
}

TEMPLATE_TEST_CASE("views need only the alignment of their scalars, and leave their neighbours alone", "",
                   float, double) {
  using T = TestType;
  const Exec exec = executor();
  const TestSurface surface = sheet(18, 60);
  const auto mesh = load<T>(exec, surface);
  const std::size_t count = surface.vertex_count();
  auto memory = upload<1>(exec, std::vector<T>(6 * count + 3, 7));
  const auto points = weft::view<3, weft::AoS, Exec::Space>(memory.data() + 1, count);
  const auto normals = weft::view<3, weft::AoS, Exec::Space>(memory.data() + 2 + 3 * count, count);
  weft::copy(exec, mesh.points, points);
  weft::vertex_normals(exec, weft::Plan(exec, points, mesh.faces), points, normals);
  CHECK(same_bits(download(exec, normals), mesh.planned_normals(Weight::area)));
  const std::vector<T> all = download(exec, memory);
  CHECK(std::vector{all.front(), all[1 + 3 * count], all.back()} == std::vector<T>{7, 7, 7});
}

TEST_CASE("points and normals can share one record") {
  const Exec exec = executor();
  const auto mesh = load<float>(exec, shuffled(sheet(50, 40), 1));
  auto records = upload<8>(exec, std::vector<float>(8 * mesh.points.size(), 7));
  const auto points = weft::components<0, 3>(records);
  weft::copy(exec, mesh.points, points);
  weft::vertex_normals(exec, weft::Plan(exec, points, mesh.faces), points, weft::components<3, 3>(records));
  CHECK(same_bits(download(exec, weft::components<3, 3>(records)), mesh.planned_normals(Weight::area)));
  CHECK(download(exec, weft::components<6, 2>(records)) == std::vector<float>(2 * mesh.points.size(), 7));
}

TEST_CASE("points in 2D lie in the plane z = 0") {
  const Exec exec = executor();
  TestSurface surface = soup(600, 900, 3, 1);
  const auto spatial = load<double>(exec, surface);
  const auto flat = weft::components<0, 2>(spatial.points);
  for (std::size_t v = 0; v < surface.vertex_count(); ++v) surface.coordinates[3 * v + 2] = 0;
  const auto expected = load<double>(exec, surface);
  auto normals = poisoned<double, 3>(exec, flat.size());
  weft::vertex_normals(exec, weft::Plan(exec, flat, spatial.faces), flat, normals);
  CHECK(same_bits(download(exec, normals), expected.planned_normals(Weight::area)));
  auto areas = poisoned<double, 1>(exec, surface.face_count());
  weft::face_areas(exec, flat, spatial.faces, areas);
  CHECK(same_bits(download(exec, areas), expected.face_areas()));
}

TEMPLATE_TEST_CASE("connectivity can be of any integer type", "", std::uint16_t, std::int16_t, int,
                   std::int64_t, std::size_t) {
  const Exec exec = executor();
  const TestSurface surface = sheet(9, 9, GENERATE(false, true));
  const auto mesh = load<float>(exec, surface);
  const auto ids = upload<1>(exec, converted<TestType>(surface.corners));
  const auto offsets = upload<1>(exec, converted<TestType>(surface.offsets));
  const std::size_t count = surface.face_count();
  const auto fixed =
      surface.offsets[1] == 3
          ? weft::triangles(exec, weft::view<3, weft::AoS, Exec::Space>(ids.data(), count), 100)
          : weft::quads(exec, weft::view<4, weft::AoS, Exec::Space>(ids.data(), count), 100);
  for (const auto& faces : {fixed, weft::polygons(exec, ids, offsets, 100)}) {
    auto normals = poisoned<float, 3>(exec, 100);
    weft::vertex_normals(exec, mesh.points, faces, normals, Weight::angle);
    CHECK(same_bits(download(exec, normals), mesh.vertex_normals(Weight::angle)));
    weft::vertex_normals(exec, weft::Plan(exec, mesh.points, faces), mesh.points, normals);
    CHECK(error_of(download(exec, normals), expected_vertex_normals(surface, Weight::area)) <= 8);
  }
}
