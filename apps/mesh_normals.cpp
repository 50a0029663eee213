#include <fmt/core.h>

#include <filesystem>
#include <numbers>

#include "gpu.hpp"
#include "layouts.hpp"
#include "tool.hpp"

namespace weft::tool {
namespace {

enum DeviceChoice : std::size_t { automatic, on_cpu, on_gpu };

struct Job {
  Files files;
  NormalOptions normals;
  std::size_t device = automatic;
  std::size_t layout = 0;
  std::optional<int> threads;
  bool timing = false, quiet = false;
};

Job parse(int argc, char** argv) {
  Job job;
  std::size_t weight = 0;
  std::optional<double> crease;
  bool face = false;
  CommandLine line("mesh_normals", "Computes the normals of a mesh, and keeps the rest of the file.");
  line.path("INPUT", job.files.input, "The mesh, or - for a pipe. Volumes get the normals of their boundary");
  line.path("-o,--output", job.files.output, "By default <stem>.normals.<ext> beside the input");
  line.choice("--weight", weight, {"area", "angle", "uniform"},
              "What a face counts for at a vertex; default area");
  line.flag("--face", face, "One normal for each face, not each vertex");
  line.number("--crease", crease, 0.0, 180.0,
              "Split normals where faces meet at more than this many degrees");
  line.choice("--device", job.device, {"auto", "cpu", "gpu"}, "Default auto: whichever finishes sooner");
  line.choice("--layout", job.layout, layout_names, "How the kernel's arrays are stored; default aos");
  job.files.add_format_options(line, true);
  line.number("--threads", job.threads, 1, 4096, "Default: every core, or one for a small file");
  line.flag("--timing", job.timing, "Print the time of each stage on stderr");
  line.flag("-q,--quiet", job.quiet, "Print no summary or progress");
  line.exclude("--face", "--crease");
  line.exclude("--face", "--weight");
  line.parse(argc, argv);

  job.files.input_format();
  job.files.default_output("normals");
  const Format format = job.files.output_format();
  if (format == Format::stl && crease)
    throw ArgumentError("STL has one normal for each face, so --crease needs another format");
  face = face || format == Format::stl;
  job.normals = {.on = face     ? NormalsOn::faces
                       : crease ? NormalsOn::corners
                                : NormalsOn::vertices,
                 .weight = static_cast<Weight>(weight),
                 .crease = crease.value_or(0) / 180 * std::numbers::pi,
                 .split_vertices = format != Format::obj && format != Format::msh};
  return job;
}

/// An estimate from the sizes alone, since asking CUDA anything costs its start-up.
bool gpu_would_win(const Cpu& cpu, const MeshData& mesh, const NormalOptions& options) {
  constexpr double start_seconds = 0.55, bytes_per_second = 8e9;
  const auto corners = static_cast<double>(mesh.cells.corners.size());
  const auto vertices = static_cast<double>(mesh.vertex_count());
  double normals = vertices, core_ns_per_corner = options.weight == Weight::angle ? 20 : 5;
  if (options.on == NormalsOn::faces) {
    normals = static_cast<double>(mesh.cells.size());
    core_ns_per_corner = 2;
  } else if (options.on == NormalsOn::corners) {
    normals = corners;
    core_ns_per_corner += 40;
  }
  const double bytes = sizeof(Index) * corners + 3 * sizeof(double) * (vertices + normals);
  return start_seconds + bytes / bytes_per_second < 1e-9 * core_ns_per_corner * corners / cpu.threads();
}

/// Empty if the GPU is not to be used, or could not be and the CPU may stand in.
std::optional<NormalCounts> try_gpu(const Cpu& cpu, const Job& job, MeshData& mesh) {
  if (job.device == on_cpu) return std::nullopt;
  if (job.device == automatic && (!gpu_would_win(cpu, mesh, job.normals) || why_no_gpu()))
    return std::nullopt;
  try {
    return add_normals_on_gpu(cpu, job.layout, mesh, job.normals);
  } catch (const CudaError& error) {
    if (job.device == on_gpu) throw;
    warn({std::string("the CPU took over from the GPU: ") + error.what()});
    return std::nullopt;
  }
}

void mesh_normals(int argc, char** argv) {
  const Job job = parse(argc, argv);
  const Cpu cpu = job.files.executor(job.threads);
  Stages stages(job.quiet);
  if (job.device == on_gpu) {
    stages.start("starting the GPU");
    if (const auto reason = why_no_gpu()) throw CudaError("--device gpu: " + *reason);
  }
  MeshData mesh = read_mesh(cpu, job.files.input, job.files.read_options(stages.start("reading")));
  const std::size_t strips = mesh.cells.count(CellType::triangle_strip);

  const bool is_oriented_cloud =
      mesh.cells.size() == 0 && find(mesh.vertex_attributes, Role::normal) != nullptr;

  stages.start("computing");
  std::optional<NormalCounts> from_gpu;
  NormalCounts counts;
  try {
    from_gpu = try_gpu(cpu, job, mesh);
    counts = from_gpu ? *from_gpu : add_normals_in_layout(cpu, cpu, job.layout, mesh, job.normals);
  } catch (const ArgumentError& past_a_limit) {
    throw FileError(job.files.input + ": " + past_a_limit.what());
  }

  Losses losses = write_mesh(cpu, job.files.output, mesh, job.files.write_options(stages.start("writing")));
  stages.finish();
  if (mesh.cells.count(CellType::triangle_strip) < strips)
    losses.emplace_back("strips became triangles, which can have normals of their own");
  if (is_oriented_cloud)
    losses.emplace_back("the file has no faces, so the normals that it had are now undefined");
  warn(losses);
  if (job.timing) fmt::print(stderr, "{}\n", stages.timings());
  if (!job.quiet)
    fmt::print(job.files.summary_stream(), "{}: {}, {}{}, on the {}\n", job.files.output, summary_of(mesh),
               count_of(counts.normals, "normal", "normals"),
               counts.undefined > 0
                   ? fmt::format(" ({} {})", counts.undefined,
                                 mesh.cells.dimension() == 3 ? "inside or undefined" : "undefined")
                   : "",
               from_gpu ? "GPU" : "CPU");
}

}  // namespace
}  // namespace weft::tool

int main(int argc, char** argv) {
  return weft::tool::run("mesh_normals", weft::tool::mesh_normals, argc, argv);
}
