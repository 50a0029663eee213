#include <fmt/core.h>

#include <weft/mesh/generate.hpp>

#include "tool.hpp"

namespace weft::tool {
namespace {

enum ShapeChoice : std::size_t { sphere_shape, torus_shape, grid_shape, box_shape };

struct Job {
  std::size_t shape = sphere_shape;
  std::optional<int> levels, columns, rows, layers;
  bool quads = false, hexes = false;
};

MeshData generate(const Job& job) {
  const auto& [shape, levels, columns, rows, layers, quads, hexes] = job;
  if (shape == sphere_shape && (columns || rows || quads))
    throw ArgumentError("an icosphere takes --levels, and not --columns, --rows or --quads");
  if (shape != sphere_shape && levels) throw ArgumentError("only an icosphere takes --levels");
  if (shape != box_shape && (layers || hexes)) throw ArgumentError("only a box takes --layers and --hexes");
  if (shape == box_shape && quads) throw ArgumentError("a box takes --hexes, and not --quads");
  if (shape == sphere_shape) return icosphere(levels.value_or(3));
  if (shape == box_shape)
    return box(columns.value_or(8), rows.value_or(8), layers.value_or(8),
               hexes ? CellType::hexahedron : CellType::tetrahedron);
  return (shape == torus_shape ? torus : grid)(columns.value_or(32), rows.value_or(16),
                                               quads ? CellType::quad : CellType::triangle);
}

void mesh_generate(int argc, char** argv) {
  const std::vector<std::string> shapes{"icosphere", "torus", "grid", "box"};
  constexpr int most_steps = 1 << 30;
  Job job;
  Files files;
  bool quiet = false;
  CommandLine line("mesh_generate", "Writes a sphere, a torus, a flat grid or a solid box.");
  line.choice("SHAPE", job.shape, shapes, "What to make");
  line.path("-o,--output", files.output, "By default <shape>.obj, or box.msh");
  line.number("--levels", job.levels, 0, 13, "Icosphere: it has 20 x 4^levels triangles; default 3");
  line.number("--columns", job.columns, 1, most_steps, "Steps along x, or round the ring; default 32, box 8",
              "N");
  line.number("--rows", job.rows, 1, most_steps, "Steps along y, or round the tube; default 16, box 8", "N");
  line.number("--layers", job.layers, 1, most_steps, "Box: steps along z; default 8", "N");
  line.flag("--quads", job.quads, "Torus and grid: quads, not triangles");
  line.flag("--hexes", job.hexes, "Box: hexahedra, not tetrahedra");
  files.add_encoding_options(line);
  files.add_format_options(line, false);
  line.flag("-q,--quiet", quiet, "Print no summary or progress");
  line.parse(argc, argv);
  if (files.output.empty()) {
    files.output = shapes[job.shape] + (job.shape == box_shape ? ".msh" : ".obj");
    files.output = shapes[job.shape] + '.' + std::string(name_of(files.output_format()));
  }
  files.output_format();

  Stages stages(quiet);
  stages.start("generating");
  const MeshData mesh = generate(job);
  const Losses losses = write_mesh(files.output, mesh, files.write_options(stages.start("writing")));
  stages.finish();
  warn(losses);
  if (!quiet) fmt::print(files.summary_stream(), "{}: {}\n", files.output, summary_of(mesh));
}

}  // namespace
}  // namespace weft::tool

int main(int argc, char** argv) {
  return weft::tool::run("mesh_generate", weft::tool::mesh_generate, argc, argv);
}
