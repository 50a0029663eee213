#include <fmt/core.h>
#include <sys/resource.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <weft/io/pieces.hpp>
#include <weft/reorder/partition.hpp>

#include "npz.hpp"
#include "report.hpp"

namespace weft::tool {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* description =
    R"(Renumbers the vertices and cells of a mesh, and keeps the rest of the file.

  hilbert            faster kernels and assembly, on CPU and GPU; quick to find
  morton             the same along a Z curve, and a little less local
  rcm                a small bandwidth, for banded solvers and incomplete factors
  metis              --parts blocks with few edges between them, for threads or ranks
  nested-dissection  little fill, for sparse Cholesky and LU
  vertex-cache       faster drawing
  random             the worst case, to test against
)";

struct Job {
  Files files;
  OrderOptions order;
  std::optional<int> parts;
  std::string permutation, report;
  std::size_t device = 0;
  std::optional<int> threads;
  bool compare = false, split = false, fill = false, json = false, timing = false, quiet = false;
};

/// Throws if writing `side` would replace one of the meshes.
void require_apart(const std::string& option, const std::string& side, const Files& files) {
  std::error_code missing;
  for (const std::string& mesh : {files.input, files.output})
    if (!side.empty() && !mesh.empty() &&
        (fs::equivalent(side, mesh, missing) || fs::weakly_canonical(fs::absolute(side), missing) ==
                                                    fs::weakly_canonical(fs::absolute(mesh), missing)))
      throw FileError(fmt::format("{} {} would overwrite the mesh", option, side));
}

Job parse(int argc, char** argv) {
  Job job;
  std::size_t method = 0;
  std::optional<int> seed;
  CommandLine line("mesh_reorder", description);
  line.path("INPUT", job.files.input, "The mesh, or - for a pipe");
  line.path("-o,--output", job.files.output, "By default <stem>.reordered.<ext> beside the input");
  line.choice("--method", method, method_names, "Default hilbert");
  line.number("--parts", job.parts, 1, static_cast<int>(max_parts),
              "For metis, --split and the edge cut; default 64, or fewer to compare a small mesh", "K");
  line.number("--seed", seed, 0, std::numeric_limits<int>::max(), "For random; default 1", "N");
  line.path("--permutation", job.permutation, "Write both maps, of vertices and of cells, for numpy.load");
  line.flag("--split", job.split,
            "Write a VTU file for each part, and list them in <stem>.pvtu or the output");
  line.flag("--fill", job.fill, "Also count the entries of the Cholesky factor, which takes longer");
  line.flag("--compare", job.compare, "Write no mesh: measure every method, and time kernels after each");
  line.path("--report", job.report, "Compare, and write the result as an HTML page with pictures");
  line.choice("--device", job.device, {"auto", "cpu", "gpu"},
              "Where to compare: auto adds any GPU unless the mesh is small, and gpu insists on one");
  line.flag("--json", job.json, "Print one JSON object");
  job.files.add_encoding_options(line);
  job.files.add_format_options(line, true);
  line.number("--threads", job.threads, 1, 4096, "Default: every core, or one to reorder a small file");
  line.flag("--timing", job.timing, "Print the time of each stage on stderr");
  line.flag("-q,--quiet", job.quiet, "Print no summary, metrics or progress");
  for (const char* comparing : {"--compare", "--report"})
    for (const char* writing : {"--output", "--method", "--permutation"}) line.exclude(comparing, writing);
  for (const char* other :
       {"--compare", "--report", "--permutation", "--fill", "--output-format", "--file-version"})
    line.exclude("--split", other);
  line.parse(argc, argv);

  job.compare |= !job.report.empty();
  job.order = {static_cast<OrderMethod>(method), static_cast<std::size_t>(job.parts.value_or(64)),
               static_cast<std::uint64_t>(seed.value_or(1))};
  if (job.split) {
    if (job.files.output.empty() && !fs::is_regular_file(job.files.input) && !find_format(job.files.input))
      throw FileError("--split needs -o NAME.pvtu, since the input gives no name");
    if (job.files.output.empty()) job.files.output = fs::path(job.files.input).replace_extension("pvtu");
  } else if (!job.compare) {
    job.files.default_output("reordered");
    if (job.files.output_format() != job.files.input_format() && !job.permutation.empty())
      throw FileError(
          "--permutation needs the output in the input's format, since another may move cells: use "
          "mesh_convert first");
  }
  require_apart("--permutation", job.permutation, job.files);
  require_apart("--report", job.report, job.files);
  return job;
}

Json json_about(const Job& job, const MeshData& mesh) {
  return {{"input", job.files.input},
          {"vertices", mesh.vertex_count()},
          {"cells", mesh.cells.size()},
          {"parts", job.order.parts}};
}

std::string json_text(Json json, const Json& results) {
  json.update(results);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Each of these three returns what to print.
std::string compare_orders(const Cpu& cpu, const Job& job, const MeshData& mesh, Stages& stages) {
  std::optional<io::OutputFile> page;
  if (!job.report.empty()) page.emplace(job.report);
  const Meter meter(cpu, mesh, job.order.parts, true);
  const Comparison comparison = compare(cpu, mesh, meter, job.order, static_cast<GpuUse>(job.device), stages);
  if (page) {
    stages.start("drawing");
    page->write(report_of(cpu, fs::path(job.files.input).filename(), mesh, meter.graph(), comparison));
    page->commit();
  }
  if (job.json) return json_text(json_about(job, mesh), json_of(comparison));
  std::string text = fmt::format("{}: {}\n\n", job.files.input, summary_of(mesh));
  for (const TextTable& table : tables_of(comparison)) text += aligned(table) + '\n';
  for (const std::string& sentence : advice(comparison)) text += sentence + '\n';
  return text;
}

std::string reorder(const Cpu& cpu, const Job& job, MeshData& mesh, Stages& stages, Losses& losses) {
  stages.start("ordering");
  MeshOrdering order = find_order(cpu, mesh, job.order);
  if (job.files.output_format() == Format::stl && job.order.method != OrderMethod::vertex_cache) {
    order = {{detail::first_use_order(cpu, connectivity(cpu, mesh).list(), order.cells), order.cells}, {}};
    losses.emplace_back("STL has no vertex numbers, so it keeps only the order of the cells");
  }
  Metrics before, after;
  if (job.json || !job.quiet) {
    stages.start("measuring");
    const Meter meter(cpu, mesh, job.order.parts, job.fill);
    before = meter({});
    after = meter(order);
  }
  stages.start("renumbering");
  for (const std::string& loss : renumber(cpu, mesh, order)) losses.push_back(loss);

  // The maps are whole before the mesh replaces anything, and take their name only after it has.
  const Progress progress = stages.start("writing");
  std::optional<io::OutputFile> maps;
  if (!job.permutation.empty()) write_npz(maps.emplace(job.permutation), order);
  for (const std::string& loss : write_mesh(cpu, job.files.output, mesh, job.files.write_options(progress)))
    losses.push_back(loss);
  if (maps) maps->commit();

  const std::string& method = method_names[static_cast<std::size_t>(job.order.method)];
  Json results{{"output", job.files.output},
               {"method", method},
               {"before", json_of(before)},
               {"after", json_of(after)}};
  if (!order.part_starts.empty()) results["part_starts"] = order.part_starts;
  if (job.json) return json_text(json_about(job, mesh), results);
  return fmt::format("{}: {}, in {} order\n{}", job.files.output, summary_of(mesh), method,
                     aligned(table_of({{"before", before}, {"after", after}}, job.order.parts)));
}

std::string split(const Cpu& cpu, const Job& job, MeshData& mesh, Stages& stages, Losses& losses) {
  if (rlimit open_files{}; getrlimit(RLIMIT_NOFILE, &open_files) == 0) {  // all pieces are open at once
    open_files.rlim_cur = open_files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &open_files);
  }
  const Json about = json_about(job, mesh);
  const std::string summary = summary_of(mesh);
  const WrittenPieces written =
      write_pieces(cpu, job.files.output, std::move(mesh),
                   {job.order.parts, job.order, job.files.encoding(), stages.start("splitting")});
  losses = written.losses;
  Json pieces = Json::array();
  for (const PieceFile& piece : written.pieces)
    pieces.push_back({{"file", piece.path}, {"vertices", piece.vertices}, {"cells", piece.cells}});
  if (job.json) return json_text(about, {{"output", job.files.output}, {"pieces", pieces}});
  const auto [least, most] = std::ranges::minmax(written.pieces, {}, &PieceFile::cells);
  return fmt::format("{}: {}, in {} of {} to {} cells\n", job.files.output, summary,
                     count_of(pieces.size(), "piece", "pieces"), least.cells, most.cells);
}

void mesh_reorder(int argc, char** argv) {
  Job job = parse(argc, argv);
  Stages stages(job.quiet);
  Files source = job.files;
  if (job.split) source.output.clear();  // or --format would be taken for that of the .pvtu file
  const Cpu cpu = job.compare ? Cpu(job.threads.value_or(0)) : source.executor(job.threads);
  MeshData mesh = read_mesh(cpu, source.input, source.read_options(stages.start("reading")));
  if (job.compare && !job.parts)  // parts of a few vertices tell nothing, and take METIS longest
    job.order.parts = std::clamp<std::size_t>(mesh.vertex_count() / 128, 2, job.order.parts);
  Losses losses;
  std::string text;
  try {
    text = job.compare ? compare_orders(cpu, job, mesh, stages)
                       : (job.split ? split : reorder)(cpu, job, mesh, stages, losses);
  } catch (const ArgumentError& past_a_limit) {
    throw FileError(job.files.input + ": " + past_a_limit.what());
  }
  stages.finish();
  warn(losses);
  if (job.timing) fmt::print(stderr, "{}\n", stages.timings());
  if (job.json || !job.quiet || (job.compare && job.report.empty()))
    fmt::print(job.files.summary_stream(), "{}", text);
}

}  // namespace
}  // namespace weft::tool

int main(int argc, char** argv) {
  return weft::tool::run("mesh_reorder", weft::tool::mesh_reorder, argc, argv);
}
