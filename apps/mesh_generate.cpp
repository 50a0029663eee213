#include <fmt/core.h>

#include <weft/mesh/generate.hpp>

#include "tool.hpp"

namespace weft::tool {
namespace {

enum ShapeChoice : std::size_t { sphere_shape, torus_shape, grid_shape };

void mesh_generate(int argc, char** argv) {
  const std::vector<std::string> shapes{"icosphere", "torus", "grid"};
  constexpr int most_steps = 1 << 30;
  std::size_t shape = sphere_shape;
  std::string output;
  std::optional<int> levels, columns, rows;
  bool quads = false, ascii = false, quiet = false;
  CommandLine line("mesh_generate", "Writes a sphere, a torus or a flat grid as an OBJ or PLY file.");
  line.choice("SHAPE", shape, shapes, "What to make");
  line.path("-o,--output", output, "An OBJ or PLY file; by default <shape>.obj");
  line.number("--levels", levels, 0, 13, "Icosphere: it has 20 x 4^levels triangles; default 3");
  line.number("--columns", columns, 1, most_steps, "Torus: steps round the ring. Grid: along x. Default 32");
  line.number("--rows", rows, 1, most_steps, "Torus: steps round the tube. Grid: along y. Default 16");
  line.flag("--quads", quads, "Torus and grid: quads, not triangles");
  line.flag("--ascii", ascii, "Write PLY as text");
  line.flag("-q,--quiet", quiet, "Print no summary or progress");
  line.parse(argc, argv);
  if (shape == sphere_shape && (columns || rows || quads))
    throw ArgumentError("an icosphere takes --levels, and not --columns, --rows or --quads");
  if (shape != sphere_shape && levels) throw ArgumentError("only an icosphere takes --levels");
  if (output.empty()) output = shapes[shape] + ".obj";
  const Format format = format_of(output);

  Stages stages(quiet);
  stages.start("generating");
  const auto lattice = shape == torus_shape ? torus : grid;
  const MeshData mesh = shape == sphere_shape ? icosphere(levels.value_or(3))
                                              : lattice(columns.value_or(32), rows.value_or(16),
                                                        quads ? CellType::quad : CellType::triangle);
  const auto encoding = ascii ? std::optional(Encoding::ascii) : std::nullopt;
  const Losses losses = write_mesh(output, mesh, {format, encoding, stages.start("writing")});
  stages.finish();
  warn(losses);
  if (!quiet) fmt::print("{}: {}\n", output, summary_of(mesh));
}

}  // namespace
}  // namespace weft::tool

int main(int argc, char** argv) {
  return weft::tool::run("mesh_generate", weft::tool::mesh_generate, argc, argv);
}
