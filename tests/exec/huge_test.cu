// Run by name, on a GPU with 80 GB: gpu_tests [huge]

#include <weft/weft.hpp>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"

namespace {

using namespace weft;

constexpr Index period = 5;

/// A sheet of `side` × `side` squares, in triangles, whose height repeats.
template <class AnyExec>
Mesh<Triangle, float, AoS, typename AnyExec::Space> rippled_sheet(const AnyExec& exec, Index side) {
  auto points = make_array<float, 3>(exec, std::size_t{side + 1} * (side + 1));
  auto ids = make_array<Index, 3>(exec, std::size_t{2} * side * side);
  const auto point = points.view();
  const auto face = ids.view();
  for_each(exec, points.size(), [=] WEFT_HD(std::size_t v) {
    const Index x = v % (side + 1);
    const Index y = v / (side + 1);
    point.store(v, vec_cast<float>(Vec3<Index>{x, y, (x % period) * (x % period) + y % period}));
  });
  for_each(exec, ids.size(), [=] WEFT_HD(std::size_t f) {
    const Index v = f / 2 / side * (side + 1) + f / 2 % side;
    face.store(f,
               f % 2 == 0 ? Vec3<Index>{v, v + 1, v + side + 2} : Vec3<Index>{v, v + side + 2, v + side + 1});
  });
  return {exec, std::move(points), std::move(ids)};
}

using Normals = View<const float, 3, AoS, Device>;

/// Counts the items, `each` at every place of a grid, that differ from those of a small grid. The rim is left
/// out.
double differences(const Cuda& gpu, Normals large, Index width, Normals small, Index small_width,
                   Index each) {
  return sum<double>(gpu, large.size(), [=] WEFT_HD(std::size_t i) {
    const Index x = i / each % width;
    const Index y = i / each / width;
    if (x == 0 || y == 0 || x + 1 == width || y + 1 == width) return 0;
    const Vec3<float> error =
        large.load(i) -
        small.load(((y % period + period) * small_width + x % period + period) * each + i % each);
    return dot(error, error) < 1e-12 ? 0 : 1;
  });
}

}  // namespace

TEST_CASE("a billion triangles have the normals of a few", "[.huge]") {
  const Cuda gpu = executor();
  constexpr Index side = 22361;
  constexpr Index few = 3 * period;
  const auto small = rippled_sheet(Cpu(), few);
  auto on_faces = make_array<float, 3>(Cpu(), small.faces().size());
  auto on_vertices = array_like(Cpu(), small.points());
  face_normals(Cpu(), small.points(), small.faces(), on_faces);
  vertex_normals(Cpu(), small.points(), small.faces(), on_vertices);

  auto mesh = rippled_sheet(gpu, side);
  REQUIRE(mesh.faces().size() > 1'000'000'000);
  translate(gpu, mesh.points(), {1, 2, 3});
  CHECK(bounding_box(gpu, mesh.points()).upper == Vec3<float>{side + 1, side + 2, 23});
  const auto wrong_vertices = [&](const auto& compute) {
    auto normals = array_like(gpu, mesh.points());
    REQUIRE(cudaMemsetAsync(normals.data(), 0, normals.size() * sizeof(Vec3<float>), gpu.stream()) ==
            cudaSuccess);
    compute(normals);
    return differences(gpu, normals.view(), side + 1, to_device(gpu, on_vertices).view(), few + 1, 1);
  };
  SECTION("on faces") {
    auto normals = make_array<float, 3>(gpu, mesh.faces().size());
    face_normals(gpu, mesh.points(), mesh.faces(), normals);
    CHECK(differences(gpu, normals.view(), side, to_device(gpu, on_faces).view(), few, 2) == 0);
  }
  SECTION("on vertices") {
    CHECK(wrong_vertices([&](auto& normals) { vertex_normals(gpu, mesh.points(), mesh.faces(), normals); }) ==
          0);
  }
  SECTION("with a plan") {
    const Plan plan(gpu, mesh);
    CHECK(wrong_vertices([&](auto& normals) { vertex_normals(gpu, plan, mesh.points(), normals); }) == 0);
  }
}
