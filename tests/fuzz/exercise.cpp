#include "fuzz/exercise.hpp"

#include <numeric>
#include <stdexcept>
#include <weft/mesh/boundary.hpp>
#include <weft/mesh/inspect.hpp>
#include <weft/mesh/renumber_data.hpp>

#include "io/scratch_folder.hpp"

using namespace weft;

namespace {

const Cpu cpu(1);

std::vector<Index> reversed(std::size_t count) {
  std::vector<Index> order(count);
  std::iota(order.rbegin(), order.rend(), 0);
  return order;
}

void require_round_trip(const std::filesystem::path& path, const MeshData& mesh, Format format) {
  Losses losses;
  try {
    losses = write_mesh(cpu, path, mesh, {.format = format});
  } catch (const FileError&) {
    if (format == mesh.origin.format) throw;
    return;
  }
  const MeshData back = read_mesh(cpu, path, {.format = format});
  if (losses.empty() && format != Format::stl &&
      (back.coordinates != mesh.coordinates || back.cells.size() != mesh.cells.size()))
    throw std::logic_error("the mesh changed, and no loss was named");
}

}  // namespace

bool exercise(Format format, std::string_view bytes) {
  static const Scratch folder;
  MeshData mesh;
  try {
    mesh = read_mesh(cpu, folder.put("input", std::string(bytes)), {.format = format});
  } catch (const FileError&) {
    return false;
  }
  validate(cpu, mesh);
  inspect(cpu, mesh);
  require_round_trip(folder / "output", mesh, format);
  detail::cell_classes(mesh);
  detail::renumber_data(cpu, mesh, reversed(mesh.vertex_count()), reversed(mesh.cells.size()));
  if (mesh.cells.dimension() == 3 && mesh.cells.count(CellType::convex_point_set) == 0 &&
      bytes.size() % 3 == 0)
    mesh = extract_boundary(cpu, mesh).mesh;
  require_round_trip(folder / "output", mesh, static_cast<Format>(bytes.size() % format_count));
  return true;
}
