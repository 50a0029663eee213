#include <fmt/core.h>

#include <limits>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/move_data.hpp>

#include "tool.hpp"

namespace weft::tool {
namespace {

void mesh_convert(int argc, char** argv) {
  Files files;
  std::optional<std::array<double, 3>> offset;
  std::optional<double> scale;
  std::optional<int> threads;
  bool boundary = false, timing = false, quiet = false;
  CommandLine line("mesh_convert", "Writes a mesh in another format, and names whatever that cannot hold.");
  line.path("IN", files.input,
            "The mesh: .obj, .ply, .stl, .off, .msh, .vtk, .vtu or .mesh, or - for a pipe");
  line.path("OUT", files.output, "The same choice. It may be the input");
  line.number("--scale", scale, std::numeric_limits<double>::min(), std::numeric_limits<double>::max(),
              "Multiply positions by this", "S");
  line.triple("--translate", offset, "Add this to positions, after any scaling");
  line.flag("--boundary", boundary, "Write only the outer faces of a volume mesh");
  files.add_encoding_options(line);
  files.add_format_options(line, true);
  line.number("--threads", threads, 1, 4096, "Default: every core, or one for a small file");
  line.flag("--timing", timing, "Print the time of each stage on stderr");
  line.flag("-q,--quiet", quiet, "Print no summary or progress");
  line.parse(argc, argv);
  files.output_format();

  const Cpu cpu = files.executor(threads);
  Stages stages(quiet);
  MeshData mesh = read_mesh(cpu, files.input, files.read_options(stages.start("reading")));
  Losses losses;
  const auto note = [&](const Losses& more) { losses.insert(losses.end(), more.begin(), more.end()); };
  try {
    if (boundary) {
      stages.start("finding the boundary");
      if (mesh.cells.dimension() < 3)
        throw ArgumentError("--boundary needs volume cells, and there are none: leave it out");
      Boundary outer = extract_boundary(cpu, mesh);
      mesh = std::move(outer.mesh);
      note(outer.left_out);
    }
    if (scale || offset) {
      stages.start("moving");
      const auto [x, y, z] = offset.value_or(std::array<double, 3>{});
      note(scale_and_translate(cpu, mesh, scale.value_or(1), {x, y, z}));
    }
  } catch (const ArgumentError& error) {
    throw FileError(files.input + ": " + error.what());
  }
  note(write_mesh(cpu, files.output, mesh, files.write_options(stages.start("writing"))));
  stages.finish();
  warn(losses);
  if (timing) fmt::print(stderr, "{}\n", stages.timings());
  if (!quiet) fmt::print(files.summary_stream(), "{}: {}\n", files.output, summary_of(mesh));
}

}  // namespace
}  // namespace weft::tool

int main(int argc, char** argv) {
  return weft::tool::run("mesh_convert", weft::tool::mesh_convert, argc, argv);
}
