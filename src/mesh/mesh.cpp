#include <cmath>
#include <limits>
#include <string>
#include <weft/mesh/mesh.hpp>

namespace weft::detail {

void require_corners(const Cells& faces, std::size_t corners) {
  if (faces.extents.uniform() && faces.extents.longest() == corners) return;
  for (std::size_t face = 0; face < faces.size(); ++face)
    if (faces[face].size() != corners)
      throw ArgumentError("make_mesh: face " + std::to_string(face) + " has " +
                          std::to_string(faces[face].size()) + " corners, not " + std::to_string(corners) +
                          ": use make_polygon_mesh");
}

Cells volumes_of_type(const Cells& cells, CellType type) {
  const std::string wanted(name_of(type));
  Cells volumes;
  volumes.corners.reserve(cells.count(type) * corners_of(type));
  for (const CellBlock& block : cells.blocks) {
    if (block.type == type)
      volumes.add_many(type, {cells[block.first].data(), block.count * corners_of(type)});
    else if (dimension_of(block.type) == 3)
      throw ArgumentError("make_mesh: cell " + std::to_string(block.first) + " is a " +
                          std::string(name_of(block.type)) + ", not a " + wanted);
  }
  if (volumes.size() == 0) throw ArgumentError("make_mesh: the mesh has no " + wanted);
  return volumes;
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
