#include <algorithm>
#include <string>
#include <vector>
#include <weft/mesh/select.hpp>

#include "mesh/repeats.hpp"

namespace weft {
namespace {

HostVector<Index> marked(const std::vector<bool>& marks) {
  HostVector<Index> numbers;
  for (std::size_t i = 0; i < marks.size(); ++i)
    if (marks[i]) numbers.push_back(i);
  return numbers;
}

HostVector<Index> stored_cells(const MeshData& mesh, std::string_view label) {
  if (!std::ranges::contains(mesh.groups, label, &Group::label)) {
    std::string labels;
    for (const Group& group : mesh.groups) labels += (labels.empty() ? "\"" : ", \"") + group.label() + '"';
    throw ArgumentError("the mesh has no group \"" + std::string(label) + "\"; it has " +
                        (labels.empty() ? "none" : labels));
  }
  std::vector<bool> marks(mesh.cells.size());
  for (const Group& group : mesh.groups)
    if (group.label() == label)
      for (const CellRun& run : group.runs) std::fill_n(marks.begin() + run.first, run.count, true);
  return marked(marks);
}

}  // namespace

HostVector<Index> cells_of_type(const MeshData& mesh, CellType type, const Cpu& cpu) {
  const detail::FirstCopies firsts(cpu, mesh, {dimension_of(type)});
  HostVector<Index> cells;
  for (const CellBlock& block : mesh.cells.blocks)
    for (std::size_t c = block.first; block.type == type && c < block.end(); ++c)
      if (firsts[c] == c) cells.push_back(c);
  return cells;
}

HostVector<Index> group_cells(const MeshData& mesh, std::string_view label, const Cpu& cpu) {
  const detail::FirstCopies firsts(cpu, mesh);
  std::vector<bool> marks(mesh.cells.size());
  for (const Index cell : stored_cells(mesh, label)) marks[firsts[cell]] = true;
  return marked(marks);
}

HostVector<Index> group_vertices(const MeshData& mesh, std::string_view label) {
  std::vector<bool> marks(mesh.vertex_count());
  for (const Index cell : stored_cells(mesh, label))
    for (const Index vertex : mesh.cells[cell])
      if (vertex != strip_restart) marks[vertex] = true;
  return marked(marks);
}

}  // namespace weft
