#pragma once

// What the PLY reader and writer must agree on.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <weft/mesh/mesh_data.hpp>

#include "io/bytes.hpp"
#include "io/escape.hpp"

namespace weft::io {

/// Of elements and properties together.
inline constexpr std::size_t most_ply_declarations = 65536;

/// In the order of `Encoding`.
inline constexpr std::array<std::string_view, 3> ply_encodings{"ascii", "binary_little_endian",
                                                               "binary_big_endian"};

/// In the order of `ScalarType`, whose own names are read too. The 64-bit integers are a common extension.
inline constexpr std::array<std::string_view, 10> ply_types{"char", "uchar", "short",  "ushort", "int",
                                                            "uint", "int64", "uint64", "float",  "double"};

/// Properties that together make one attribute. The first entry for a role is the one that is written.
struct PlyBundle {
  Role role;
  std::string_view name;
  std::size_t required;
  std::array<std::string_view, 4> properties;
};

inline constexpr std::array<PlyBundle, 9> ply_bundles{{
    {Role::normal, "normal", 3, {"nx", "ny", "nz"}},
    {Role::normal, "normal", 3, {"normal_x", "normal_y", "normal_z"}},
    {Role::uv, "uv", 2, {"s", "t", "texture_w"}},
    {Role::uv, "uv", 2, {"texture_u", "texture_v", "texture_w"}},
    {Role::uv, "uv", 2, {"texture_s", "texture_t"}},
    {Role::uv, "uv", 2, {"u", "v"}},
    {Role::color, "color", 3, {"red", "green", "blue", "alpha"}},
    {Role::color, "color", 3, {"diffuse_red", "diffuse_green", "diffuse_blue", "diffuse_alpha"}},
    {Role::color, "color", 3, {"r", "g", "b", "a"}},
}};

/// A list on each face that has `width` numbers for each corner.
struct PlyCornerList {
  Role role;
  std::string_view name;
  std::string_view property;
  std::size_t width;
};

inline constexpr std::array<PlyCornerList, 2> ply_corner_lists{{
    {Role::uv, "uv", "texcoord", 2},
    {Role::normal, "normal", "corner_normals", 3},
}};

/// The elements that hold cells.
struct PlyCellElement {
  std::string_view name;
  CellType type;
};

inline constexpr std::array<PlyCellElement, 4> ply_cell_elements{{
    {"face", CellType::polygon},
    {"tristrips", CellType::triangle_strip},
    {"edge", CellType::line},
    {"point", CellType::point_set},
}};

/// What a comment starts with if it is a link, in the order of `Link::Kind`.
inline constexpr std::array<const char*, 2> ply_link_words{"mtllib", "TextureFile"};

/// PLY has no groups. A cell property named after the kind holds a number, or -1 for none, and the comment
/// "name_of material 0 steel" says what the number stands for.
inline constexpr std::string_view ply_group_word = "name_of";

}  // namespace weft::io
