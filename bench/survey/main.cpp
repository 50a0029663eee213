#include <iostream>

#include "survey/host.hpp"
#include "survey/kernels.hpp"
#include "survey/meshes.hpp"

using namespace weft;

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
    time_kernels(Cpu(), with_plain_loops_on_cpu(time, data), data);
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
