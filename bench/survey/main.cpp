#include <iostream>

#include "survey/kernels.hpp"
#include "survey/meshes.hpp"

namespace {

using namespace weft;

void time_host_features(const Stopwatch& time, MeshData& data) {
  const Cpu cpu;
  const std::size_t ids = 4 * data.cells.corners.size();
  const std::size_t whole = ids + 8 * data.coordinates.size();
  const auto cells = connectivity(cpu, data);
  const Graph graph(cpu, cells);
  const std::size_t edges = 4 * (graph.entries().size() + graph.size());
  time("cells at vertices", 2 * ids, [&] { vertex_cells(cpu, cells); });
  time("graph", ids + edges, [&] { const Graph built(cpu, cells); });
  time("sparsity", ids + edges, [&] { sparsity_pattern(cpu, cells); });
  time("RCM", edges, [&] { rcm_order(cpu, graph); });
  time("envelope", edges, [&] { envelope(cpu, graph); });
  time("range cut", edges, [&] { range_cut(cpu, graph, 64); });
  time("Cholesky fill", edges, [&] { cholesky_fill(graph); });
  time("ACMR", ids, [&] { acmr(cells); });
  time("overfetch", ids, [&] { overfetch(cells); });
  time("lines per warp", ids, [&] { lines_per_warp(cpu, cells); });
  time("inspect", whole, [&] { inspect(cpu, data); });
  if (data.cells.dimension() == 3) time("boundary", whole, [&] { extract_boundary(cpu, data); });
  if (data.cells.dimension() == 2)
    time("vertex cache order", whole, [&] { vertex_cache_order(cpu, data.points(), cells); });
  time("order and renumber a file's mesh", 2 * whole, [&] { renumber(cpu, data, find_order(cpu, data)); });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4 || !mesh_families().contains(argv[1])) {
    std::cerr << "usage: bench_survey FAMILY CELLS cpu|gpu|FILE [PART_OF_A_NAME]\nThe families are:\n";
    for (const auto& family : mesh_families()) std::cerr << family.first << '\n';
    return 2;
  }
  MeshData data = mesh_families().at(argv[1])(std::stoul(argv[2]));
  const std::string where = argv[3];
  const Stopwatch time{argv[1] + ('\t' + std::to_string(data.cells.size())) + '\t' + where,
                       argc > 4 ? argv[4] : ""};
  if (where == "cpu") {
    time_kernels(Cpu(), time, data);
    time_host_features(time, data);
  } else if (where == "gpu") {
    if (time_kernels_on_gpu == nullptr) throw CudaError("this program was built without CUDA");
    time_kernels_on_gpu(time, data);
  } else {
    write_mesh(where, data);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
