#include "io/msh/format.hpp"

#include <algorithm>
#include <mutex>

#include "io/formats.hpp"
#include "mesh/lattice.hpp"

namespace weft::io {
namespace {

using enum CellType;

constexpr std::size_t type_numbers = 138;

/// The types of one shape, by rising order.
struct Family {
  std::array<CellType, 3> complete_types;  ///< For order 1, order 2, and the rest.
  std::vector<int> complete;
  std::array<CellType, 2> serendipity_types{};  ///< For order 2, and the rest.
  std::vector<int> serendipity{};               ///< From order 2, with 0 where it is the complete one.
};

/// By number. Those that Gmsh lacks, or uses only inside, have no nodes.
const std::array<MshType, type_numbers>& all_types() {
  static const auto types = [] {
    // clang-format off
    const std::vector<Family> families{
        {{line, line3, lagrange_line}, {1, 8, 26, 27, 28, 62, 63, 64, 65, 66}},
        {{triangle, triangle6, lagrange_triangle}, {2, 9, 21, 23, 25, 42, 43, 44, 45, 46},
         {triangle6, serendipity_triangle}, {0, 20, 22, 24, 52, 53, 54, 55, 56}},
        {{quad, quad9, lagrange_quad}, {3, 10, 36, 37, 38, 47, 48, 49, 50, 51},
         {quad8, serendipity_quad}, {16, 39, 40, 41, 57, 58, 59, 60, 61}},
        {{tetrahedron, tetrahedron10, lagrange_tetrahedron}, {4, 11, 29, 30, 31, 71, 72, 73, 74, 75},
         {tetrahedron10, serendipity_tetrahedron}, {0, 137, 32, 33, 79, 80, 81, 82, 83}},
        {{hexahedron, hexahedron27, lagrange_hexahedron}, {5, 12, 92, 93, 94, 95, 96, 97, 98},
         {hexahedron20, serendipity_hexahedron}, {17, 99, 100, 101, 102, 103, 104, 105}},
        {{wedge, wedge18, lagrange_wedge}, {6, 13, 90, 91, 106, 107, 108, 109, 110},
         {wedge15, serendipity_wedge}, {18, 111, 112, 113, 114, 115, 116, 117}},
        {{pyramid, pyramid14, lagrange_pyramid}, {7, 14, 118, 119, 120, 121, 122, 123, 124},
         {pyramid13, serendipity_pyramid}, {19, 125, 126, 127, 128, 129, 130, 131}}};
    // clang-format on
    std::array<MshType, type_numbers> table{};
    for (const Family& family : families) {
      const CellType shape = family.complete_types[0];
      for (int order = 1; const int number : family.complete) {
        table[number] = {number, family.complete_types[std::min(order - 1, 2)],
                         detail::complete_node_count(shape, order), true};
        ++order;
      }
      for (int order = 2; const int number : family.serendipity) {
        table[number] = {number, family.serendipity_types[std::min(order - 2, 1)],
                         detail::serendipity_node_count(shape, order), false};
        ++order;
      }
    }
    table[0] = {};
    table[15] = {15, point, 1, true};
    return table;
  }();
  return types;
}

}  // namespace

const std::vector<Index>& MshType::places() const {
  static std::array<std::once_flag, type_numbers> once;
  static std::array<std::vector<Index>, type_numbers> known;
  std::call_once(once.at(number), [this] { known[number] = detail::gmsh_node_places(type, nodes); });
  return known[number];
}

const MshType* find_msh_type(std::int64_t number) {
  return static_cast<std::uint64_t>(number) < type_numbers && all_types()[number].nodes > 0
             ? &all_types()[number]
             : nullptr;
}

const MshType* find_msh_type(CellType type, std::size_t nodes) {
  if (type == polygon) return nodes >= 3 ? &msh_polygon : nullptr;
  if (type == polyhedron) return &msh_polyhedron;
  const bool is_any_order = type == line4 || (type >= lagrange_line && type <= lagrange_pyramid);
  const auto* found = std::ranges::find_if(all_types(), [&](const MshType& entry) {
    return entry.nodes == nodes && nodes > 0 &&
           (entry.type == type ||
            (is_any_order && entry.is_complete && linear_type(entry.type) == linear_type(type)));
  });
  return found == all_types().end() ? nullptr : found;
}

bool msh42_holds(CellType type, std::size_t corners) { return find_msh_type(type, corners) != nullptr; }

bool msh_holds(CellType type, std::size_t corners) {
  return type != polygon && type != polyhedron && msh42_holds(type, corners);
}

bool is_blank_physical(const Attribute& attribute) {
  const auto are_zero = [](const auto& tags) {
    return std::ranges::all_of(tags, [](auto tag) { return tag == 0; });
  };
  return attribute.name == physical_name && attribute.type() < ScalarType::float32 &&
         std::visit(are_zero, attribute.values);
}

}  // namespace weft::io
