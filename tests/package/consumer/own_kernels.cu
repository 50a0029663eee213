// The user's own functions on the GPU, between Weft's: a surface that grows along its normals.

#include <weft/weft.hpp>

#include "verdict.hpp"

template <class Exec, class Points, class Triangles>
double grow(const Exec& exec, Points points, Triangles triangles) {
  const weft::Plan plan(exec, points, weft::triangles(exec, triangles, points.size()));
  auto storage = weft::array_like(exec, points);
  const auto normals = storage.view();
  for (int step = 0; step < 10; ++step) {
    weft::vertex_normals(exec, plan, points, normals);
    weft::for_each(exec, points.size(),
                   [=] WEFT_HD(std::size_t i) { points.store(i, points.load(i) + normals.load(i) * 0.1); });
  }
  const auto squared_radius = [=] WEFT_HD(std::size_t i) { return dot(points.load(i), points.load(i)); };
  return weft::sum<double>(exec, points.size(), squared_radius) / points.size();
}

int main() {
  if (const auto reason = weft::Cuda::why_unavailable()) return skipped(*reason);
  weft::MeshData sphere = weft::icosphere(5);
  const weft::Cuda gpu;
  auto points = weft::to_device(gpu, sphere.points());
  const auto triangles = weft::to_device(gpu, weft::view<3>(sphere.cells.corners));
  const double on_gpu = grow(gpu, points.view(), triangles.view());
  const double on_cpu = grow(weft::Cpu(), sphere.points(), weft::view<3>(sphere.cells.corners));
  return verdict(on_gpu == on_cpu && on_gpu > 3.99 && on_gpu < 4.01,
                 "both executors double the radius, bit for bit");
}
