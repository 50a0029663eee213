#include <array>
#include <weft/mesh/cell_type.hpp>

namespace weft {
namespace {

using enum CellType;

struct TypeFacts {
  std::string_view name;
  std::size_t corners;
  int dimension;
  CellType linear;
};

/// In the order of `CellType`.
constexpr auto facts = std::to_array<TypeFacts>({
    {"point", 1, 0, point},
    {"point_set", 0, 0, point_set},
    {"line", 2, 1, line},
    {"polyline", 0, 1, polyline},
    {"triangle", 3, 2, triangle},
    {"quad", 4, 2, quad},
    {"polygon", 0, 2, polygon},
    {"triangle_strip", 0, 2, triangle_strip},
    {"tetrahedron", 4, 3, tetrahedron},
    {"hexahedron", 8, 3, hexahedron},
    {"wedge", 6, 3, wedge},
    {"pyramid", 5, 3, pyramid},
    {"polyhedron", 0, 3, polyhedron},
    {"pixel", 4, 2, pixel},
    {"voxel", 8, 3, voxel},
    {"pentagonal_prism", 10, 3, pentagonal_prism},
    {"hexagonal_prism", 12, 3, hexagonal_prism},
    {"convex_point_set", 0, 3, convex_point_set},
    {"line3", 3, 1, line},
    {"line4", 4, 1, line},
    {"triangle6", 6, 2, triangle},
    {"triangle7", 7, 2, triangle},
    {"quad6", 6, 2, quad},
    {"quad8", 8, 2, quad},
    {"quad9", 9, 2, quad},
    {"quadratic_polygon", 0, 2, polygon},
    {"tetrahedron10", 10, 3, tetrahedron},
    {"hexahedron20", 20, 3, hexahedron},
    {"hexahedron24", 24, 3, hexahedron},
    {"hexahedron27", 27, 3, hexahedron},
    {"wedge12", 12, 3, wedge},
    {"wedge15", 15, 3, wedge},
    {"wedge18", 18, 3, wedge},
    {"pyramid13", 13, 3, pyramid},
    {"pyramid14", 14, 3, pyramid},
    {"pyramid19", 19, 3, pyramid},
    {"lagrange_line", 0, 1, line},
    {"lagrange_triangle", 0, 2, triangle},
    {"lagrange_quad", 0, 2, quad},
    {"lagrange_tetrahedron", 0, 3, tetrahedron},
    {"lagrange_hexahedron", 0, 3, hexahedron},
    {"lagrange_wedge", 0, 3, wedge},
    {"lagrange_pyramid", 0, 3, pyramid},
    {"bezier_line", 0, 1, line},
    {"bezier_triangle", 0, 2, triangle},
    {"bezier_quad", 0, 2, quad},
    {"bezier_tetrahedron", 0, 3, tetrahedron},
    {"bezier_hexahedron", 0, 3, hexahedron},
    {"bezier_wedge", 0, 3, wedge},
    {"bezier_pyramid", 0, 3, pyramid},
    {"serendipity_triangle", 0, 2, triangle},
    {"serendipity_quad", 0, 2, quad},
    {"serendipity_tetrahedron", 0, 3, tetrahedron},
    {"serendipity_hexahedron", 0, 3, hexahedron},
    {"serendipity_wedge", 0, 3, wedge},
    {"serendipity_pyramid", 0, 3, pyramid},
    {"empty", 0, 0, empty},
});
static_assert(facts.size() == cell_type_count);

const TypeFacts& facts_of(CellType type) { return facts.at(static_cast<std::size_t>(type)); }

}  // namespace

std::string_view name_of(CellType type) { return facts_of(type).name; }
std::size_t corners_of(CellType type) { return facts_of(type).corners; }
int dimension_of(CellType type) { return facts_of(type).dimension; }
CellType linear_type(CellType type) { return facts_of(type).linear; }

}  // namespace weft
