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

MeshData round_trip(const MeshData& mesh, const char* name, Encoding encoding,
                    const std::string& version = "") {
  const Scratch scratch;
  CHECK(write_mesh(Cpu(3), scratch / name, mesh, {.encoding = encoding, .version = version}).empty());
  const std::string bytes = scratch.get(name);
  write_mesh(Cpu(1), scratch / name, mesh, {.encoding = encoding, .version = version});
  CHECK((scratch.get(name) == bytes));
  MeshData back = read_mesh(Cpu(3), scratch / name);
  CHECK((back.coordinates == mesh.coordinates));
  CHECK(back.cells == mesh.cells);
  return back;
}

void check_fields_and_groups(const MeshData& back, const MeshData& mesh) {
  for (const auto list : {&MeshData::vertex_attributes, &MeshData::cell_attributes})
    for (const Attribute& attribute : mesh.*list) {
      INFO(attribute.name);
      const Attribute* again = find(back.*list, attribute.name);
      REQUIRE(again != nullptr);
      CHECK((again->values == attribute.values && again->rows == attribute.rows));
    }
  CHECK((back.groups == mesh.groups));
}

bool is_among(CellType type, std::initializer_list<CellType> types) {
  return std::ranges::count(types, type) > 0;
}

bool is_gmsh_type(CellType type) {
  using enum CellType;
  if (type >= lagrange_line) return type != empty && (type < bezier_line || type > bezier_pyramid);
  if (type >= line3)
    return !is_among(type, {line4, triangle7, quad6, quadratic_polygon, hexahedron24, wedge12, pyramid19});
  return corners_of(type) > 0 && type < pixel;
}

bool is_vtk_type(CellType type) {
  using enum CellType;
  return !is_among(type, {pyramid14, lagrange_pyramid, bezier_pyramid}) &&
         (type < serendipity_triangle || type == empty);
}

constexpr std::array all_encodings{Encoding::ascii, Encoding::binary, Encoding::binary_big_endian};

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

TEST_CASE("every cell type of Gmsh's comes back from MSH, with sparse tags, groups and fields") {
  const std::size_t size = GENERATE(1, 30, 9000);
  const std::string version = GENERATE("2.2", "4.1", "4.2");
  Random random(size);
  MeshData mesh = random_cells(random, size, is_gmsh_type);
  add_random_fields(random, mesh);
  add_random_groups(random, mesh, version == "2.2" ? 1 : 3);
  HostVector<std::uint64_t> tags(mesh.vertex_count());
  for (std::size_t v = 0; v < tags.size(); ++v) tags[v] = 1 + (tags.size() - v) * (size == 30 ? 3 : 1000);
  mesh.vertex_attributes.emplace_back("gmsh:node_tag", tags, 1, Role::tag);
  for (const Encoding encoding : all_encodings)
    check_fields_and_groups(round_trip(mesh, "a.msh", encoding, version), mesh);
}

TEST_CASE("every cell type of VTK's comes back from its formats, with arrays of every type") {
  const std::size_t size = GENERATE(1, 30, 7000);
  Random random(size);
  MeshData mesh = random_cells(random, size, is_vtk_type);
  add_random_fields(random, mesh);
  add_random_groups(random, mesh, 3);
  for (std::size_t type = 0; type < std::variant_size_v<Values>; ++type)
    visit_type(static_cast<ScalarType>(type), [&]<class T>(T) {
      mesh.vertex_attributes.emplace_back("a" + std::to_string(type),
                                          random_numbers<T>(random, mesh.vertex_count()));
    });
  for (const Encoding encoding : all_encodings) {
    check_fields_and_groups(round_trip(mesh, "a.vtu", encoding), mesh);
    for (const char* version : {"4.2", "5.1"})
      check_fields_and_groups(round_trip(mesh, "a.vtk", encoding, version), mesh);
  }
  mesh.origin.format = Format::vtu;
  mesh.origin.encoding = Encoding::binary;
  for (int form = 0; form < 12; ++form) {
    mesh.origin.vtu = {form % 3 > 0, form % 3 > 1, random() % 2 == 0, static_cast<Compression>(form / 3)};
    const MeshData back = round_trip(mesh, "a.vtu", all_encodings.at(1 + form % 2));
    check_fields_and_groups(back, mesh);
    CHECK(back.origin.vtu == mesh.origin.vtu);
  }
}

TEST_CASE("every cell type of MEDIT's comes back, with its references") {
  const std::size_t size = GENERATE(1, 30, 9000);
  Random random(size);
  MeshData mesh = random_cells(random, size, [](CellType type) {
    using enum CellType;
    return is_gmsh_type(type) && type < serendipity_triangle &&
           !is_among(type, {point, quad8, hexahedron20, wedge15, pyramid13});
  });
  add_random_groups(random, mesh, 1);
  for (Group& group : mesh.groups) group.name.clear();
  check_fields_and_groups(round_trip(mesh, "a.mesh", Encoding::ascii), mesh);
}

TEST_CASE("random meshes come back from OFF") {
  const std::size_t size = GENERATE(1, 30, 12000);
  Random random(size);
  MeshData mesh = random_cells(random, size, [](CellType type) {
    return is_face(type) || type == CellType::point || type == CellType::line;
  });
  mesh.vertex_attributes.emplace_back("normal", random_numbers<double>(random, 3 * mesh.vertex_count()), 3,
                                      Role::normal);
  mesh.vertex_attributes.emplace_back("color", random_numbers<std::uint8_t>(random, 4 * mesh.vertex_count()),
                                      4, Role::color);
  mesh.cell_attributes.emplace_back("color", random_numbers<double>(random, 3 * mesh.cells.size()), 3,
                                    Role::color);
  check_fields_and_groups(round_trip(mesh, "a.off", Encoding::ascii), mesh);
}

TEST_CASE("random triangles come back from STL, with equal positions joined") {
  const std::size_t size = GENERATE(1, 30, 9000);
  Random random(size);
  MeshData mesh = random_cells(random, size, [](CellType type) { return type == CellType::triangle; });
  for (double& x : mesh.coordinates) x = static_cast<double>(random() % 20) / 8;
  std::set<std::array<double, 3>> distinct;
  for (const Index vertex : mesh.cells.corners)
    distinct.insert(std::to_array(mesh.points().load(vertex).values));
  for (const Encoding encoding : {Encoding::ascii, Encoding::binary}) {
    const MeshData back = parse("a.stl", written("a.stl", mesh, encoding).bytes);
    CHECK(back.vertex_count() == distinct.size());
    CHECK(std::ranges::equal(back.cells.corners, mesh.cells.corners, [&](Index a, Index b) {
      return back.points().load(a) == mesh.points().load(b);
    }));
  }
}

TEST_CASE("a mesh with nothing in it comes back") {
  for (const char* name : {"a.stl", "a.msh", "a.vtk", "a.vtu"})
    for (const Encoding encoding : {Encoding::ascii, Encoding::binary}) round_trip({}, name, encoding);
  round_trip({}, "a.off", Encoding::ascii);
  round_trip({}, "a.mesh", Encoding::ascii);
  round_trip({}, "a.obj", Encoding::ascii);
  round_trip({}, "a.ply", Encoding::binary);
}
