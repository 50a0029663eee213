#include <Eigen/Core>
#include <array>
#include <set>
#include <span>
#include <weft/core/access_cost.hpp>
#include <weft/ops/transform.hpp>

#include "support/catch.hpp"
#include "support/loaded.hpp"
#include "support/user_layouts.hpp"

namespace {

const weft::Cpu cpu;

template <class L>
std::vector<float> memory_of(L layout = {}) {
  std::vector<float> memory(weft::storage_size(layout, {3, 2}));
  weft::copy(cpu, upload<2>(cpu, counting<float>(6)), weft::view<2>(memory.data(), 3, layout));
  return memory;
}

}  // namespace

TEST_CASE("layouts put items where their names say") {
  CHECK(memory_of<weft::AoS>() == std::vector<float>{1, 2, 3, 4, 5, 6});
  CHECK(memory_of<weft::SoA>() == std::vector<float>{1, 3, 5, 2, 4, 6});
  CHECK(memory_of<weft::PaddedAoS<3>>() == std::vector<float>{1, 2, 0, 3, 4, 0, 5, 6, 0});
  CHECK(memory_of<weft::AoSoA<2>>() == std::vector<float>{1, 3, 2, 4, 5, 0, 6, 0});
  CHECK(memory_of(weft::Strided{3, 2}) == std::vector<float>{1, 0, 2, 3, 0, 4, 5, 0, 6});
  CHECK(memory_of<Rotating>() == std::vector<float>{1, 2, 4, 3, 5, 6});
}

TEMPLATE_TEST_CASE("no two scalars share a place, and all are inside the storage", "", weft::AoS, weft::SoA,
                   weft::PaddedAoS<>, weft::AoSoA<1>, weft::AoSoA<16>) {
  const weft::Shape shape{GENERATE(1U, 16U, 37U), GENERATE(1, 3, 16, 17)};
  std::set<std::size_t> places;
  for (std::size_t i = 0; i < shape.items; ++i)
    for (int c = 0; c < shape.components; ++c) places.insert(TestType::offset(shape, i, c));
  CHECK(places.size() == shape.items * shape.components);
  CHECK(*places.rbegin() < weft::storage_size(TestType{}, shape));
}

TEST_CASE("a user's layout with no regular pattern feeds every kernel") {
  const TestSurface surface = sheet(9, 9);
  CHECK(same_bits(load<float, Rotating>(cpu, surface).everything(weft::Weight::area),
                  load<float>(cpu, surface).everything(weft::Weight::area)));
  auto points = upload<2, Rotating>(cpu, counting<double>(4));
  weft::translate(cpu, points, {10, 20});
  CHECK(download(cpu, points) == std::vector<double>{11, 22, 13, 24});
}

TEST_CASE("kernels work in the caller's containers") {
  struct Vertex {
    char tag;
    float position[3];
    std::array<float, 2> uv;
  };
  std::vector<Vertex> vertices{{'a', {1, 2, 3}, {4, 5}}, {'b', {6, 7, 8}, {9, 10}}};
  weft::translate(cpu, weft::view(vertices, &Vertex::position), {10, 20, 30});
  weft::translate(cpu, weft::view(vertices, &Vertex::uv), {1, 2});
  CHECK(std::vector{vertices[1].position[0], vertices[1].position[2], vertices[0].uv[0], vertices[1].uv[1]} ==
        std::vector<float>{16, 38, 5, 12});
  CHECK(vertices[1].tag == 'b');

  std::vector<std::array<double, 3>> records{{1, 2, 3}, {4, 5, 6}};
  weft::translate(cpu, weft::view<3>(records), {1, 1, 2});
  CHECK(records[1] == std::array<double, 3>{5, 6, 8});

  std::vector<float> x(5, 1);
  std::vector<float> y(5, 2);
  std::vector<float> z(5, 3);
  weft::translate(cpu, weft::separate_view(x, y, z), {10, 20, 30});
  CHECK(std::vector{x[0], y[3], z[4]} == std::vector<float>{11, 22, 33});
}

TEMPLATE_TEST_CASE("kernels work in Eigen matrices", "", Eigen::MatrixXd,
                   (Eigen::Matrix<double, -1, 3, Eigen::RowMajor>)) {
  TestType points(4, 3);
  points << 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1;
  Eigen::MatrixXi ids(2, 3);
  ids << 0, 1, 2, 0, 3, 1;
  TestType normals(2, 3);
  weft::face_normals(cpu, weft::view<3>(points), weft::triangles(cpu, weft::view<3>(ids), 4),
                     weft::view<3>(normals));
  CHECK(normals.row(0) == Eigen::RowVector3d(0, 0, 1));
  CHECK(normals.row(1) == Eigen::RowVector3d(0, 1, 0));
  weft::translate(cpu, weft::view<2>(points.bottomRightCorner(2, 2)), {5, 6});
  CHECK(points.row(3) == Eigen::RowVector3d(0, 5, 7));
  CHECK(points.row(1) == Eigen::RowVector3d(1, 0, 0));
  CHECK_THROWS_WITH(weft::view<2>(points), mentions("columns"));
}

TEST_CASE("an Eigen vector is read as consecutive items") {
  Eigen::VectorXd field = Eigen::VectorXd::LinSpaced(6, 1, 6);
  CHECK(download(cpu, weft::view<3>(field)) == counting<double>(6));
  CHECK(weft::view<1>(field.tail(2))[1] == 6);
  CHECK_THROWS_WITH(weft::view<4>(field), mentions("left over"));
  Eigen::MatrixXd rows(2, 4);
  rows << 1, 2, 3, 4, 5, 6, 7, 8;
  CHECK(weft::view<2>(rows.row(1)).load(1) == weft::Vec<double, 2>{7, 8});
}

TEST_CASE("a temporary span makes a view") {
  const std::vector<float> numbers = counting<float>(9);
  CHECK(weft::view<3>(std::span(numbers).subspan(3)).load(1) == weft::Vec3<float>{7, 8, 9});
}

template <class Ids>
concept MakesFaces = requires { weft::triangles(cpu, std::declval<Ids>(), 3); };

TEST_CASE("faces cannot refer to a temporary array") {
  STATIC_REQUIRE(MakesFaces<weft::Array<int, 3>&>);
  STATIC_REQUIRE(MakesFaces<weft::View<int, 3>>);
  STATIC_REQUIRE(!MakesFaces<weft::Array<int, 3>>);
}

TEST_CASE("memory that does not fit a view is refused") {
  std::vector<float> seven(7);
  std::vector<float> eight(8);
  CHECK_THROWS_WITH(weft::view<3>(seven), mentions("left over"));
  CHECK_THROWS_WITH(weft::separate_view(seven, eight), mentions("expected 7, got 8"));
  CHECK_THROWS_WITH((weft::view<3, weft::PaddedAoS<>>(eight.data() + 1, 1)), mentions("misaligned"));
  CHECK_THROWS_WITH(weft::view<3>(static_cast<float*>(nullptr), 1), mentions("null"));
  CHECK_THROWS_WITH((weft::make_array<float, 3>(cpu, 5, weft::Strided{2})), mentions("strides"));
}

TEST_CASE("the cost model counts the sectors that a pass touches") {
  constexpr auto energy = weft::access_cost<float, 7, weft::AoS>({3, 4, 5, 6});
  STATIC_REQUIRE((energy.used == 16 && energy.moved == 28 && energy.warp_span == 896));
  CHECK(weft::access_cost<float, 7, weft::AoS>({0, 1, 2, 3, 4, 5}).efficiency() == 24.0 / 28);
  CHECK(weft::access_cost<float, 7, weft::SoA>({3, 4, 5, 6}).efficiency() == 1);
  CHECK(weft::access_cost<float, 7, weft::Separate>({6}).warp_span == 128);
  CHECK(weft::access_cost<float, 7, weft::AoSoA<8>>({0}, 32).moved == 4);
  CHECK(weft::access_cost<float, 7, weft::AoSoA<8>>({0}, 64).moved == 8);
  CHECK(weft::access_cost<double, 16, weft::AoS>({0, 1}).moved == 32);
}
