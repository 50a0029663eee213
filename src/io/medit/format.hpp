#pragma once

// What the MEDIT reader and writer must agree on.

#include <span>
#include <string_view>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

struct MeditCells {
  std::string_view keyword;
  CellType type;
  std::size_t nodes;
};

/// Null if there is none.
const MeditCells* find_medit_cells(std::string_view keyword);
const MeditCells* find_medit_cells(CellType type, std::size_t nodes);

/// For each node in the file, its place in the cell. A section such as "TrianglesP3Ordering" decides, if the
/// mesh has one among its notes.
std::vector<Index> medit_node_places(const MeditCells& kind, const MeshData& mesh);

/// A section that is kept as a table. A letter stands for each column: `v` is a vertex, `i` an integer, `r` a
/// real number and `d` a direction. The others are cells, each counted among those of its type.
struct MeditTable {
  std::string_view keyword;
  std::string_view columns;
};

const MeditTable* find_medit_table(std::string_view keyword);
/// The type that a letter stands for, or `empty`.
CellType medit_column_type(char letter);

/// The vertex attribute that holds the references, if any is not 0.
inline constexpr const char* medit_reference_name = "medit:ref";

}  // namespace weft::io
