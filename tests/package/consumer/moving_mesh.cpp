// A mesh that moves on the GPU, from a file that the C++ compiler alone builds.

#include <vector>
#include <weft/weft.hpp>

#include "verdict.hpp"

namespace {

template <class Exec>
std::vector<float> last_normals(const Exec& exec) {
  auto mesh = weft::make_triangle_mesh<float>(exec, weft::torus(200, 100));
  weft::renumber(exec, mesh, weft::hilbert_order(exec, mesh));
  const weft::Plan plan(exec, mesh);
  auto normals = weft::array_like(exec, mesh.points());
  const weft::Affine<float> shear{{{{1, 0.01F, 0}, {0, 1, 0.02F}, {0, 0, 1}}}, {0.1F, 0, 0}};
  for (int step = 0; step < 20; ++step) {
    weft::transform(exec, mesh.points(), shear);
    weft::vertex_normals(exec, plan, mesh.points(), normals);
  }
  std::vector<float> result(3 * normals.size());
  weft::copy(exec, normals, weft::view<3>(result));
  return result;
}

}  // namespace

int main() {
  if (const auto reason = weft::Cuda::why_unavailable()) return skipped(*reason);
  return verdict(last_normals(weft::Cuda()) == last_normals(weft::Cpu()), "the GPU has the CPU's normals");
}
