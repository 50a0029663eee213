#include <cmath>
#include <weft/core/error.hpp>
#include <weft/mesh/move_data.hpp>
#include <weft/ops/transform.hpp>

namespace weft {

std::vector<std::string> scale_and_translate(const Cpu& cpu, MeshData& mesh, double scale,
                                             const Vec3<double>& offset) {
  if (!(scale > 0)) throw ArgumentError("the scale must be positive");
  const auto moved = [&](double x, std::size_t axis) { return scale * x + offset[axis]; };
  const Box<double> box = mesh.vertex_count() > 0 ? bounding_box(cpu, mesh.points()) : Box<double>{};
  for (int axis = 0; axis < 3; ++axis)
    if (!std::isfinite(moved(box.lower[axis], axis)) || !std::isfinite(moved(box.upper[axis], axis)))
      throw ArgumentError("the positions would not be finite");

  transform(cpu, mesh.points(), {{{{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}}}, offset});
  mesh.origin.coordinate_type = ScalarType::float64;  // declaring less would make readers round
  for (Entity& entity : mesh.model.entities)
    for (std::size_t k = 0; k < (entity.dimension == 0 ? 3 : 6); ++k)
      entity.box[k] = moved(entity.box[k], k % 3);
  for (PeriodicLink& link : mesh.periodic_links)
    for (std::size_t row = 0; link.affine.size() == 16 && row < 3; ++row) {
      double* map = &link.affine[4 * row];
      map[3] = scale * map[3] + (offset[row] - dot(Vec3<double>{map[0], map[1], map[2]}, offset));
    }
  std::vector<std::string> left_out;
  std::erase_if(mesh.notes, [&](const Note& note) {
    const std::string keyword = note.text.substr(0, note.text.find_first_of(" \t\n"));
    const bool is_stale =
        note.kind >= Note::Kind::msh_section && (keyword == "Parametrizations" || keyword == "BoundingBox");
    if (is_stale) left_out.push_back("the section '" + keyword + "' holds old positions, so it was left out");
    return is_stale;
  });
  return left_out;
}

}  // namespace weft
