#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <weft/mesh/mesh.hpp>
#include <weft/mesh/select.hpp>

namespace weft::detail {

void require_corners(const Cells& faces, std::size_t corners) {
  if (faces.extents.uniform() && faces.extents.longest() == corners) return;
  for (std::size_t face = 0; face < faces.size(); ++face)
    if (faces[face].size() != corners)
      throw ArgumentError("make_mesh: face " + std::to_string(face) + " has " +
                          std::to_string(faces[face].size()) + " corners, not " + std::to_string(corners) +
                          ": use make_polygon_mesh");
}

Cells volumes_of_type(const Cpu& cpu, const MeshData& data, CellType type) {
  const std::string wanted(name_of(type));
  for (const CellBlock& block : data.cells.blocks)
    if (block.type != type && dimension_of(block.type) == 3)
      throw ArgumentError("make_mesh: cell " + std::to_string(block.first) + " is a " +
                          std::string(name_of(block.type)) + ", not a " + wanted);
  const HostVector<Index> cells = cells_of_type(data, type, cpu);
  if (cells.empty()) throw ArgumentError("make_mesh: the mesh has no " + wanted);
  const std::size_t arity = corners_of(type);
  HostVector<Index> corners(cells.size() * arity);
  for_each(cpu, cells.size(),
           [&](std::size_t i) { std::ranges::copy(data.cells[cells[i]], &corners[i * arity]); });
  return {type, std::move(corners)};
}

Cells polygons_of(HostVector<Index> corners, const HostVector<std::uint64_t>& offsets) {
  Extents extents;
  for (std::size_t end = 1; end < offsets.size(); ++end) extents.add(offsets[end] - offsets[end - 1]);
  return {CellType::polygon, std::move(corners), std::move(extents)};
}

HostVector<float> to_float(const HostVector<double>& coordinates) {
  HostVector<float> narrow(coordinates.size());
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    if (std::abs(coordinates[i]) > std::numeric_limits<float>::max())
      throw ArgumentError("make_mesh: vertex " + std::to_string(i / 3) + " is too far out for float");
    narrow[i] = static_cast<float>(coordinates[i]);
  }
  return narrow;
}

HostVector<std::uint64_t> all_offsets(const Extents& extents) {
  HostVector<std::uint64_t> offsets(extents.size() + 1);
  for (std::size_t row = 0; row < offsets.size(); ++row) offsets[row] = extents.start(row);
  return offsets;
}

}  // namespace weft::detail
