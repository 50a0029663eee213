#include "io/samples.hpp"

using namespace weft;

namespace {

/// Triangles, with a stretch of mixed polygons in the middle, and then lines and points.
MeshData random_mesh(Random& random, std::size_t size) {
  MeshData mesh;
  mesh.coordinates = random_numbers<double>(random, 3 * size);
  const auto add = [&](CellType general, std::size_t corners) {
    for (std::size_t i = 0; i < corners; ++i) mesh.cells.corners.push_back(random() % size);
    mesh.cells.close_cell(specific_type(general, corners), corners);
  };
  for (std::size_t i = 0; i < 2 * size; ++i)
    add(CellType::polygon, i / (size / 4 + 1) == 5 ? 3 + random() % 4 : 3);
  if (random() % 2 == 0) add(CellType::polygon, 300);
  for (std::size_t i = random() % 3; i > 0; --i) add(CellType::polyline, 2);
  for (std::size_t i = random() % 3; i > 0; --i) add(CellType::point_set, i);
  return mesh;
}

MeshData round_trip(const MeshData& mesh, const char* name, Encoding encoding) {
  const Scratch scratch;
  CHECK(write_mesh(Cpu(3), scratch / name, mesh, {.encoding = encoding}).empty());
  const std::string bytes = scratch.get(name);
  write_mesh(Cpu(1), scratch / name, mesh, {.encoding = encoding});
  CHECK((scratch.get(name) == bytes));
  MeshData back = read_mesh(Cpu(3), scratch / name);
  CHECK((back.coordinates == mesh.coordinates));
  CHECK(back.cells == mesh.cells);
  return back;
}

}  // namespace

TEST_CASE("random meshes come back from OBJ") {
  const std::size_t size = GENERATE(1, 2, 7, 50, 12000);
  Random random(size);
  MeshData mesh = random_mesh(random, size);
  Attribute& uv =
      mesh.corner_attributes.emplace_back("uv", random_numbers<double>(random, 2 * (size + 1)), 2, Role::uv);
  for (std::size_t c = 0; c < mesh.cells.corners.size(); ++c)
    uv.row_of.push_back(random() % 9 == 0 ? no_row : random() % size);
  mesh.vertex_attributes.emplace_back("color", random_numbers<double>(random, 3 * size), 3, Role::color);
  mesh.vertex_attributes.emplace_back("normal", random_numbers<double>(random, 3 * size), 3, Role::normal);
  const MeshData back = round_trip(mesh, "a.obj", Encoding::ascii);
  CHECK((back.corner_attributes == mesh.corner_attributes));
  CHECK((back.vertex_attributes == mesh.vertex_attributes));
}

TEST_CASE("random meshes come back from PLY, with attributes of every type") {
  const std::size_t size = GENERATE(1, 2, 7, 50, 9000);
  Random random(size);
  MeshData mesh = random_mesh(random, size);
  for (std::size_t type = 0; type < std::variant_size_v<Values>; ++type) {
    Attribute& attribute = mesh.vertex_attributes.emplace_back();
    attribute.name = "a" + std::to_string(type);
    attribute.component_names = {attribute.name};
    attribute.is_list = random() % 3 == 0;
    for (std::size_t v = 0; v < size; ++v) attribute.rows.add(attribute.is_list ? random() % 3 : 1);
    visit_type(static_cast<ScalarType>(type),
               [&]<class T>(T) { attribute.values = random_numbers<T>(random, attribute.rows.total()); });
  }
  for (const Encoding encoding : {Encoding::ascii, Encoding::binary, Encoding::binary_big_endian})
    CHECK((round_trip(mesh, "a.ply", encoding).vertex_attributes == mesh.vertex_attributes));
}

TEST_CASE("a mesh with nothing in it comes back") {
  round_trip({}, "a.obj", Encoding::ascii);
  round_trip({}, "a.ply", Encoding::binary);
}
