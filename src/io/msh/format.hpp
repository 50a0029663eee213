#pragma once

// What the MSH reader and writer must agree on.

#include <array>
#include <string_view>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

struct MshType {
  int number;
  CellType type;
  std::size_t nodes;  ///< 0 for a polytope.
  bool is_complete;

  /// For each node in the file, its place in the cell.
  const std::vector<Index>& places() const;
};

inline constexpr MshType msh_polygon{34, CellType::polygon, 0, true};
inline constexpr MshType msh_polyhedron{35, CellType::polyhedron, 0, true};

/// Null if there is none. By number there are no polytopes, since those have a section of their own.
const MshType* find_msh_type(std::int64_t number);
const MshType* find_msh_type(CellType type, std::size_t nodes);

/// The sections that hold fields on vertices, cells and corners.
inline constexpr std::array<std::string_view, 3> msh_field_sections{"NodeData", "ElementData",
                                                                    "ElementNodeData"};

// The names that meshio gives to the entities of cells and vertices.
inline constexpr const char* cell_entity_name = "gmsh:geometrical";
inline constexpr const char* vertex_entity_name = "gmsh:dim_tags";

/// And to the physical tags of cells, where 0 stands for none.
inline constexpr const char* physical_name = "gmsh:physical";

/// Whether this is a list of physical tags which says that no cell has one.
bool is_blank_physical(const Attribute& attribute);

/// A list on cells: the vertices of the triangles or tetrahedra that a polytope is divided into.
inline constexpr const char* simplices_name = "gmsh:simplices";

}  // namespace weft::io
