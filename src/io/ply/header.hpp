#pragma once

#include <string>
#include <string_view>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

#include "io/input_file.hpp"

namespace weft::io {

struct PlyProperty {
  std::string name;
  ScalarType type = ScalarType::float32;
  bool is_list = false;
  ScalarType length_type = ScalarType::uint8;

  // Set by `assign_columns`: where the numbers go. Coordinates become double, and vertex numbers Index.
  enum class Use { unassigned, data, coordinate, vertex, strip_vertex };
  Use use = Use::unassigned;
  std::size_t column = 0;
  std::size_t component = 0;
  std::size_t width = 1;
};

struct PlyElement {
  std::string name;
  std::size_t count = 0;
  const char* declared_at = nullptr;
  std::vector<PlyProperty> properties;

  // Set by `assign_columns`. Column 0 has the positions of vertices, or the corners of cells.
  enum class Holds { table, vertices, cells };
  Holds holds = Holds::table;
  CellType cell_type = CellType::polygon;
  std::vector<Attribute> columns;
};

struct PlyHeader {
  Encoding encoding = Encoding::ascii;
  std::vector<PlyElement> elements;
  std::vector<Note> notes;
  std::size_t vertex_count = 0;
  std::string_view body;
};

/// Fails if the body is too short for the counts that the header declares.
PlyHeader read_ply_header(const InputFile& file);

/// Decides what the element holds, and gives it an empty column for each attribute.
void assign_columns(const InputFile& file, PlyElement& element);

}  // namespace weft::io
