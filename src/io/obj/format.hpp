#pragma once

// What the OBJ reader and writer must agree on.

#include <array>
#include <string_view>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

/// The statement that starts a group, in the order of `GroupKind`.
inline constexpr std::array<std::string_view, 4> obj_group_keywords{"o", "g", "usemtl", "s"};

/// Faces refer to texture coordinates and normals, lines to texture coordinates, and points to neither.
constexpr bool obj_can_refer(CellType type, Role role) {
  return is_face(type) || (is_line(type) && role == Role::uv);
}

}  // namespace weft::io
