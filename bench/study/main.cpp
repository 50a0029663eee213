#include <CLI/CLI.hpp>
#include <filesystem>
#include <iostream>

#include "results.hpp"

namespace {

struct Request {
  Settings settings;
  std::vector<std::string> experiments{"layouts", "widths", "particles", "numberings"};
  std::vector<std::string> files;
  std::vector<int> levels;
  std::string device = "auto", json, csv;

  bool wants(const std::string& experiment) const { return std::ranges::count(experiments, experiment) > 0; }
};

std::vector<Device> devices_for(const Request& request) {
  std::vector<Device> devices;
  if (request.device != "gpu") devices.push_back(cpu_device(request.settings));
  try {
    if (request.device == "cpu") return devices;
    if (gpu_device == nullptr) throw weft::CudaError("this program was built without CUDA");
    devices.push_back(gpu_device(request.settings));
  } catch (const weft::CudaError& error) {
    if (request.device == "gpu") throw;
    std::cout << "No GPU: " << error.what() << '\n';
  }
  return devices;
}

/// The surface, with polygons as fans of triangles.
StudyMesh triangles_of(const weft::Cpu& cpu, const std::string& name, const weft::MeshData& data) {
  const weft::Surface surface(cpu, data);
  const weft::Cells& faces = surface.faces();
  StudyMesh mesh{name, "written", data.coordinates, {}, {}};
  mesh.corners.reserve(faces.corners.size());
  for (std::size_t f = 0; f < faces.size(); ++f)
    for (std::size_t k = 2; k < faces[f].size(); ++k)
      for (const std::size_t corner : {std::size_t{0}, k - 1, k}) mesh.corners.push_back(faces[f][corner]);
  if (mesh.corners.empty()) throw weft::FileError(name + ": the study needs a mesh with faces");
  return mesh;
}

weft::Connectivity<weft::Host> cells_of(const weft::Cpu& cpu, const StudyMesh& mesh) {
  return weft::connectivity(cpu, weft::view<3>(mesh.corners), mesh.coordinates.size() / 3);
}

/// Each order starts from the one before, which spares the memory for a second mesh.
void for_each_order(const weft::Cpu& cpu, StudyMesh& mesh, const std::function<void()>& visit) {
  const auto points = weft::view<3>(mesh.coordinates);
  for (const std::string order : {"written", "morton", "hilbert", "metis", "rcm", "random"}) {
    if (const auto cells = cells_of(cpu, mesh); order != "written") {
      const auto ordering = order == "morton"    ? weft::morton_order(cpu, points, cells)
                            : order == "hilbert" ? weft::hilbert_order(cpu, points, cells)
                            : order == "metis"   ? weft::metis_order(cpu, cells, 64)
                            : order == "rcm"     ? weft::rcm_order(cpu, cells)
                                                 : weft::random_order(cpu, cells, 1);
      weft::permute(cpu, ordering.vertices, points);
      weft::renumber_cells(cpu, ordering, weft::view<3>(mesh.corners));
    }
    mesh.order = order;
    mesh.stars = weft::vertex_cells(cpu, cells_of(cpu, mesh));
    visit();
    mesh.stars = {};
  }
}

void run(const Request& request) {
  const weft::Cpu cpu(request.settings.threads);
  std::vector<StudyMesh> own;
  own.reserve(request.files.size());
  for (const std::string& file : request.files)
    own.push_back(triangles_of(cpu, std::filesystem::path(file).stem(), weft::read_mesh(cpu, file)));
  const std::vector<Device> devices = devices_for(request);
  print_heading(devices);
  std::vector<Row> rows;
  const auto on_each_device = [&](const auto& experiment, const auto&... mesh) {
    for (const Device& device : devices) {
      for (Row& row : (device.*experiment)(mesh...)) {
        row.device = device.kind;
        row.share = 1e6 * row.bytes / row.microseconds / device.copy_bytes_per_second;
        print_row(rows.emplace_back(row));
      }
    }
  };
  const auto sphere = [&](int levels) {
    return triangles_of(cpu, "ico" + std::to_string(levels), weft::icosphere(levels));
  };
  const auto in_each_order = [&](StudyMesh mesh) {
    for_each_order(cpu, mesh, [&] { on_each_device(&Device::numberings, mesh); });
  };

  if (request.wants("layouts")) on_each_device(&Device::layouts, own.empty() ? sphere(9) : own.front());
  if (request.wants("widths")) on_each_device(&Device::widths);
  if (request.wants("particles")) on_each_device(&Device::particles);
  if (request.wants("numberings")) {
    for (const int levels : request.levels) in_each_order(sphere(levels));
    for (StudyMesh& mesh : own) in_each_order(std::move(mesh));
  }
  if (!request.json.empty()) write_json(request.json, devices, rows);
  if (!request.csv.empty()) write_csv(request.csv, devices, rows);
}

}  // namespace

int main(int argc, char** argv) try {
  Request request;
  CLI::App app("Measures what layout and numbering cost on this machine.");
  app.add_option("mesh", request.files, "Your own meshes, in place of icospheres");
  app.add_option("--only", request.experiments, "The experiments to run")
      ->delimiter(',')
      ->check(CLI::IsMember(request.experiments));
  app.add_option("--levels", request.levels,
                 "Icospheres for `numberings`: 9 has 5 million triangles, and 11 has 84 million")
      ->delimiter(',')
      ->check(CLI::Range(0, 11));
  app.add_flag("--quick", request.settings.quick, "Smaller arrays and fewer rounds: under a minute");
  app.add_option("--device", request.device, "By default the CPU and any GPU")
      ->check(CLI::IsMember({"auto", "cpu", "gpu"}));
  app.add_option("--threads", request.settings.threads, "CPU threads; all by default");
  app.add_option("--json", request.json, "Also write this file, which plot.py reads")
      ->check(!CLI::ExistingDirectory);
  app.add_option("--csv", request.csv, "Also write this file")->check(!CLI::ExistingDirectory);
  CLI11_PARSE(app, argc, argv);
  if (request.levels.empty() && request.files.empty())
    request.levels = request.settings.quick ? std::vector{6, 8} : std::vector{6, 7, 8, 9, 10, 11};
  run(request);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "bench_layouts: " << error.what() << '\n';
  return 1;
}
