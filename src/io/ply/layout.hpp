#pragma once

#include <deque>
#include <string>
#include <vector>

#include "io/formats.hpp"

namespace weft::io {

/// One list property, or several scalar ones, over numbers that belong to someone else.
struct PlyColumn {
  std::vector<std::string> names;
  bool is_list;
  ScalarType type;
  const void* values;
  const Extents* rows;
  ScalarType declared = type;  ///< Differs only in ASCII, where text can have more digits than its type.
};

struct PlyRecords {
  std::string name;
  std::size_t count;
  std::vector<PlyColumn> columns;
};

/// A mesh as PLY elements. It refers to the mesh's arrays where they can be written as they are.
struct PlyLayout {
  std::vector<PlyRecords> elements;
  std::vector<std::string> comments;
  std::deque<Attribute> converted;
};

PlyLayout lay_out_ply(const MeshData& mesh, Destination& to);

}  // namespace weft::io
