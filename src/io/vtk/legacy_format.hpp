#pragma once

// What the reader and writer of legacy VTK files must agree on.

#include <array>
#include <string_view>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

/// In the order of `ScalarType`.
inline constexpr std::array<std::string_view, 10> vtk_legacy_types{
    "char",         "unsigned_char", "short",         "unsigned_short", "int",
    "unsigned_int", "vtktypeint64",  "vtktypeuint64", "float",          "double"};

/// The sections of polydata, in the order that numbers their cells.
struct PolydataSection {
  std::string_view keyword;
  CellType general;
};

inline constexpr std::array<PolydataSection, 4> polydata_sections{
    {{"VERTICES", CellType::point_set},
     {"LINES", CellType::polyline},
     {"POLYGONS", CellType::polygon},
     {"TRIANGLE_STRIPS", CellType::triangle_strip}}};

/// Arrays that are declared as "KEYWORD name type".
struct VtkArrayKeyword {
  std::string_view keyword;
  std::string_view usage;
  std::size_t components;
};

inline constexpr std::array<VtkArrayKeyword, 7> vtk_array_keywords{{{"VECTORS", "Vectors", 3},
                                                                    {"NORMALS", "Normals", 3},
                                                                    {"TENSORS", "Tensors", 9},
                                                                    {"TENSORS6", "Tensors", 6},
                                                                    {"GLOBAL_IDS", "GlobalIds", 1},
                                                                    {"PEDIGREE_IDS", "PedigreeIds", 1},
                                                                    {"EDGE_FLAGS", "EdgeFlag", 1}}};

}  // namespace weft::io
