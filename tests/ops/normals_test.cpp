#include <weft/mesh/generate.hpp>

#include "executor.hpp"
#include "support/catch.hpp"
#include "support/loaded.hpp"

using weft::Weight;

namespace {

/// Errors are in epsilons. Kernels on `executor()` must also give the bits of one CPU thread.
template <class T>
void check_surface(const TestSurface& surface, double most_error) {
  const auto mesh = load<T>(executor(), surface);
  const auto serial = load<T>(weft::Cpu(1), surface);
  CHECK(error_of(mesh.face_normals(), expected_face_normals(surface)) <= most_error);
  for (const Weight weight : all_weights) {
    CAPTURE(weight);
    const std::vector<double> expected = expected_vertex_normals(surface, weight);
    CHECK(error_of(mesh.vertex_normals(weight), expected) <= most_error);
    CHECK(error_of(mesh.planned_normals(weight), expected) <= most_error);
    CHECK(same_bits(mesh.everything(weight), serial.everything(weight)));
  }
}

TestSurface scaled(TestSurface surface, double factor) {
  for (double& value : surface.coordinates) value *= factor;
  return surface;
}

TestSurface subdivided_sphere() {
  const weft::MeshData sphere = weft::icosphere(6);
  TestSurface surface;
  for (const double value : sphere.coordinates) surface.coordinates.push_back(static_cast<float>(value));
  for (std::size_t f = 0; f < sphere.cells.size(); ++f)
    surface.add_face({sphere.cells[f].begin(), sphere.cells[f].end()});
  return surface;
}

}  // namespace

TEMPLATE_TEST_CASE("normals are right in any numbering", "", float, double) {
  SECTION("narrow rows, where consecutive vertices are close") { check_surface<TestType>(sheet(20, 500), 8); }
  SECTION("wide rows") { check_surface<TestType>(sheet(700, 12), 8); }
  SECTION("random") { check_surface<TestType>(shuffled(sheet(100, 90), 1), 8); }
  SECTION("subdivided, so that each face spans the levels") {
    check_surface<TestType>(subdivided_sphere(), 8);
  }
  SECTION("random, with a face's vertices far apart") {
    TestSurface surface = sheet(260, 260);
    surface.coordinates.resize(3 * 300000);
    check_surface<TestType>(shuffled(surface, 4), 8);
  }
  SECTION("local but for one part, which overflows its halos") {
    TestSurface surface = sheet(20, 3500);
    for (weft::Index v = 0; v < 500; ++v) surface.add_face({v, 1000 + 42 * v, 1001 + 42 * v});
    for (weft::Index v = 500; v < 512; ++v) surface.add_face({v, 30000 + 42 * v, 30001 + 42 * v});
    TestSurface apart = shuffled(sheet(30, 30), 2);
    surface.append(apart);
    check_surface<TestType>(surface, 2000);
  }
  SECTION("quads in narrow rows") { check_surface<TestType>(sheet(20, 200, true), 8); }
  SECTION("quads") { check_surface<TestType>(shuffled(sheet(60, 50, true), 3), 8); }
}

TEMPLATE_TEST_CASE("normals are right at every size near a vector, a warp and a patch", "", float, double) {
  const int valence = GENERATE(3, 4, 5, 6, 7, 8, 9, 15, 30, 31, 32, 33, 255, 510, 511, 512, 1023);
  check_surface<TestType>(cone(valence), 200);
}

TEMPLATE_TEST_CASE("normals are right on dirty meshes", "", float, double) {
  SECTION("random triangles") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    check_surface<TestType>(soup(6, 12, 3, seed), 200);
    check_surface<TestType>(soup(3000, 2000 * seed, 3, seed), 500);
  }
  SECTION("random polygons") { check_surface<TestType>(soup(300, 200, 9, GENERATE(1U, 2U)), 500); }
  SECTION("dense random polygons") { check_surface<TestType>(soup(300, 900, 9, 4), 500); }
  SECTION("polygons among more vertices than a cache holds") {
    TestSurface surface = soup(3000, 2000, 9, 5);
    surface.append(sheet(30, 30, true));
    surface.coordinates.resize(3 * 300000);
    check_surface<TestType>(shuffled(surface, 6), 500);
  }
  SECTION("no faces") { check_surface<TestType>(soup(700, 0, 3, 1), 0); }
  SECTION("nothing at all") { check_surface<TestType>(TestSurface{}, 0); }
}

TEMPLATE_TEST_CASE("quads that repeat indices have the normals of such polygons", "", float, double) {
  TestSurface surface = soup(4 * 256, 0, 3, 1);
  for (weft::Index f = 0; f < 256; ++f) {  // each pattern of repeats, beside a quad that has none
    surface.add_face({4 * f + f % 4, 4 * f + f / 4 % 4, 4 * f + f / 16 % 4, 4 * f + f / 64});
    surface.add_face({4 * f, 4 * f + 1, 4 * f + 2, (4 * f + 7) % 1024});
  }
  surface.append(sheet(20, 20, true));
  const auto mesh = load<TestType>(executor(), surface);
  const auto ids = upload<4>(executor(), surface.corners);
  const auto quads = weft::quads(executor(), ids, surface.vertex_count());
  for (const Weight weight : all_weights) {
    const auto normals = mesh.result(surface.vertex_count(), [&](auto& output) {
      weft::vertex_normals(executor(), mesh.points, quads, output, weight);
    });
    CHECK(error_of(normals, expected_vertex_normals(surface, weight)) <= 500);
    CHECK(same_bits(normals, load<TestType>(weft::Cpu(1), surface).vertex_normals(weight)));
  }
}

TEMPLATE_TEST_CASE("a valence of 100,000 keeps its digits", "", float, double) {
  TestSurface surface = cone(100000);
  surface.append(sheet(30, 30));
  const auto mesh = load<TestType>(executor(), surface);
  const auto serial = load<TestType>(weft::Cpu(1), surface);
  const std::vector<double> expected = expected_vertex_normals(surface, Weight::area);
  CHECK(error_of(mesh.vertex_normals(Weight::area), expected) <= 100);
  CHECK(error_of(mesh.planned_normals(Weight::area), expected) <=
        20000);  // the rim's triangles are 1 : 16,000
  CHECK(same_bits(mesh.everything(Weight::area), serial.everything(Weight::area)));
}

TEMPLATE_TEST_CASE("normals are right round a long star and a large polygon", "", float, double) {
  const int valence = GENERATE(17, 33, 256, 257, 2100);
  TestSurface surface = cone(valence);
  const std::vector<weft::Index> rim = counting<weft::Index>(valence);
  surface.add_face({rim.rbegin(), rim.rend()});
  surface.append(sheet(9, 9, true));
  check_surface<TestType>(surface, 400);
}

TEMPLATE_TEST_CASE("a long star may have faces of very different sizes", "", float, double) {
  TestSurface surface;
  surface.add_vertex(0, 0, 0);
  const int first_tiny = GENERATE(0, 700);
  for (int i = 0; i < 3000; ++i) {
    const double size = i >= first_tiny && i < 1500 ? 0x1p-40 : 1;
    surface.add_face({0, surface.add_vertex(size, 0, size * (i % 7)), surface.add_vertex(0, size, size)});
  }
  check_surface<TestType>(surface, 100);
}

TEST_CASE("faces are compressed where most of them share vertices") {
  const auto is_compressed = [](const TestSurface& surface) {
    const auto mesh = load<float>(executor(), surface);
    CHECK(same_bits(mesh.compressed_face_normals(), mesh.face_normals()));
    return weft::compress(executor(), mesh.faces).list().patches != nullptr;
  };
  TestSurface mostly_local = sheet(30, 400);
  mostly_local.append(soup(3000, 700, 3, 1));
  CHECK(is_compressed(mostly_local) == std::is_same_v<Exec::Space, weft::Device>);
  CHECK_FALSE(is_compressed(soup(3000, 2000, 3, 1)));
}

TEMPLATE_TEST_CASE("normals that cancel are zero", "", float, double) {
  TestSurface surface = GENERATE(two_sided(sheet(30, 30)), two_sided(sheet(9, 9, true)), two_sided(cone(40)));
  const auto mesh = load<TestType>(executor(), scaled(surface, 1.1));  // so that products are rounded
  const std::vector<TestType> zeros(surface.coordinates.size());
  for (const Weight weight : all_weights) {
    CHECK(error_of(mesh.vertex_normals(weight), zeros) == 0);
    CHECK(error_of(mesh.planned_normals(weight), zeros) == 0);
  }
}

TEMPLATE_TEST_CASE("scale does not change normals", "", float, double) {
  const bool single = sizeof(TestType) == 4;
  const double factor =
      GENERATE_COPY(1e-20, 1e20, 3e-9, 7e8, 4e9, single ? 1e-33 : 1e-300, single ? 1e36 : 1e305);
  TestSurface surface = sheet(12, 12, GENERATE(false, true));
  surface.append(cone(40));
  const auto mesh = load<TestType>(executor(), scaled(surface, factor));
  CAPTURE(factor);
  CHECK(error_of(mesh.face_normals(), expected_face_normals(surface)) <= 32);
  for (const Weight weight : all_weights) {
    CHECK(error_of(mesh.vertex_normals(weight), expected_vertex_normals(surface, weight)) <= 32);
    CHECK(error_of(mesh.planned_normals(weight), expected_vertex_normals(surface, weight)) <= 32);
    CHECK(same_bits(mesh.everything(weight),
                    load<TestType>(weft::Cpu(1), scaled(surface, factor)).everything(weight)));
  }
}

TEMPLATE_TEST_CASE("a point that is not finite takes only its own faces out", "", float, double) {
  const TestSurface whole = cone(8);
  TestSurface broken = whole;
  broken.coordinates[3 * 8] = GENERATE(NAN, INFINITY);
  TestSurface without = whole;  // the last two faces touch the last vertex
  without.corners.resize(3 * 6);
  without.offsets.resize(7);
  const auto mesh = load<TestType>(executor(), broken);
  for (const Weight weight : all_weights) {
    CHECK(error_of(mesh.vertex_normals(weight), expected_vertex_normals(without, weight)) <= 8);
    CHECK(error_of(mesh.planned_normals(weight), expected_vertex_normals(without, weight)) <= 8);
  }
}

TEMPLATE_TEST_CASE("a point that is not finite takes its quads out whole", "", float, double) {
  TestSurface broken = sheet(5, 5, true);
  TestSurface without = broken;  // only the last quad touches the last vertex
  broken.coordinates.back() = GENERATE(NAN, INFINITY);
  without.corners.resize(without.corners.size() - 4);
  without.offsets.pop_back();
  CHECK(error_of(load<TestType>(executor(), broken).planned_normals(Weight::area),
                 expected_vertex_normals(without, Weight::area)) <= 8);
}

TEST_CASE("a plan agrees with the faces on dirty polygons with a point that is not finite") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    TestSurface surface = soup(6, 3, 6, seed);
    surface.add_face({0, 1, 2, 3});
    surface.add_face({0, 3, 2, 4});
    surface.coordinates[std::size_t{3} * (seed % 6)] = NAN;
    const auto mesh = load<double>(executor(), surface);
    CHECK(error_of(mesh.planned_normals(Weight::area), mesh.vertex_normals(Weight::area)) <= 1000);
  }
}

TEST_CASE("a polygon may be padded with one index many times") {
  TestSurface plain = sheet(2, 2, true);
  TestSurface padded = plain;
  padded.corners.insert(padded.corners.end(), 300, padded.corners.back());
  padded.offsets.back() += 300;
  const auto mesh = load<double>(executor(), padded);
  for (const Weight weight : all_weights) {
    CHECK(error_of(mesh.planned_normals(weight), expected_vertex_normals(plain, weight)) <= 8);
    std::vector<double> at_corners = mesh.corner_normals(3, weight);
    at_corners.resize(3 * plain.corners.size());
    CHECK(error_of(at_corners, load<double>(executor(), plain).corner_normals(3, weight)) <= 8);
  }
}

TEMPLATE_TEST_CASE("a flat mesh has normals of exactly one", "", float, double) {
  TestSurface surface = scaled(sheet(30, 30), 0.37);
  std::vector<TestType> up;
  for (std::size_t v = 0; v < surface.vertex_count(); ++v) {
    surface.coordinates[3 * v + 2] = 5;
    up.insert(up.end(), {0, 0, 1});
  }
  const auto mesh = load<TestType>(executor(), surface);
  CHECK(error_of(mesh.vertex_normals(Weight::angle), up) == 0);
  CHECK(error_of(mesh.planned_normals(Weight::area), up) == 0);
}

TEMPLATE_TEST_CASE("areas are right", "", float, double) {
  const TestSurface surface = GENERATE(soup(50, 100, 3, 1), soup(50, 100, 7, 2));
  CHECK(error_of(load<TestType>(executor(), surface).face_areas(), expected_face_areas(surface)) <= 4);
  const double tiny = sizeof(TestType) == 4 ? 0x1p-50 : 0x1p-450;  // the squares of its areas underflow
  CHECK(load<TestType>(executor(), scaled(cube(), tiny)).face_areas() ==
        std::vector<TestType>(6, tiny * tiny));
}

TEST_CASE("a concave polygon has the normal of its plane, and a reflex angle") {
  TestSurface surface;  // an L, listed from a corner at which it turns the other way, and a wall on one edge
  for (const auto& [x, y] : {std::pair{2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}, {2, 0}})
    surface.add_vertex(x, y, 0);
  surface.add_face({0, 1, 2, 3, 4, 5});
  surface.add_face({1, 0, surface.add_vertex(1, 1, -1)});
  const auto mesh = load<double>(executor(), surface);
  CHECK(mesh.face_normals() == std::vector<double>{0, 0, 1, 0, 1, 0});
  CHECK(mesh.face_areas() == std::vector<double>{3, 0.5});
  const std::vector<double> normals = mesh.vertex_normals(Weight::angle);
  CHECK(std::abs(normals[3 + 2] / normals[3 + 1] - 3) < 1e-14);  // 270° of the L to 90° of the wall
}

TEST_CASE("a plan follows points that move, and outlives its inputs") {
  TestSurface surface = shuffled(sheet(50, 50, GENERATE(false, true)), 1);
  const Exec exec = executor();
  const auto plan = [&] {
    const auto first = load<float>(exec, surface);
    return weft::Plan(exec, first.points, first.faces);
  }();
  std::rotate(surface.coordinates.begin(), surface.coordinates.begin() + 3, surface.coordinates.end());
  auto normals = poisoned<double, 3>(exec, surface.vertex_count());
  weft::vertex_normals(exec, plan, upload<3>(exec, surface.coordinates), normals);
  CHECK(error_of(download(exec, normals), expected_vertex_normals(surface, Weight::area)) <= 8);
}

TEST_CASE("sizes that do not match are named") {
  const Exec exec = executor();
  auto mesh = load<float>(exec, cone(5));
  auto seven = poisoned<float, 3>(exec, 7);
  const weft::Plan plan(exec, mesh.points, mesh.faces);
  CHECK_THROWS_WITH(weft::face_normals(exec, mesh.points, mesh.faces, seven),
                    "face_normals: items in the output: expected 5, got 7");
  CHECK_THROWS_WITH(weft::vertex_normals(exec, seven, mesh.faces, mesh.points),
                    "vertex_normals: points: expected 6, got 7");
  CHECK_THROWS_WITH(weft::vertex_normals(exec, plan, mesh.points, seven), mentions("expected 6, got 7"));
  CHECK_THROWS_WITH(weft::vertex_normals(exec, plan, mesh.points, mesh.points),
                    mentions("overwrite the points"));
  CHECK_THROWS_AS(weft::Plan(exec, seven, mesh.faces), weft::ArgumentError);
}
