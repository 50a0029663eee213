// Normals for each frame of a waving sheet, in place in an interleaved vertex buffer.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
#include <weft/weft.hpp>

struct Vertex {
  float position[3];
  float normal[3];
  float uv[2];
};

int main() try {
  const weft::MeshData sheet = weft::grid(200, 200);
  const std::vector<std::uint16_t> indices(sheet.cells.corners.begin(), sheet.cells.corners.end());
  std::vector<Vertex> vertices(sheet.vertex_count());
  for (std::size_t v = 0; v < vertices.size(); ++v) {
    const auto p = weft::vec_cast<float>(sheet.points().load(v));
    vertices[v] = {{p[0], p[1], 0}, {}, {p[0], p[1]}};
  }

  const weft::Cpu cpu;
  const auto positions = weft::view(vertices, &Vertex::position);
  const weft::Plan<weft::Host> plan(cpu, positions,
                                    weft::triangles(cpu, weft::view<3>(indices), vertices.size()));
  float worst = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const auto phase = [&](const Vertex& vertex) {
      return 6 * vertex.uv[0] + static_cast<float>(frame) / 10;
    };
    for (Vertex& vertex : vertices) vertex.position[2] = std::sin(phase(vertex)) / 6;
    weft::vertex_normals(cpu, plan, positions, weft::view(vertices, &Vertex::normal));
    for (const Vertex& vertex : vertices)
      worst = std::max(worst, std::abs(vertex.normal[0] / vertex.normal[2] + std::cos(phase(vertex))));
  }
  std::printf("The slopes were off by at most %g\n", worst);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
