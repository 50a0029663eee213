#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/formats.hpp"

namespace weft::io {

/// A line that goes before the vertex or cell with this number.
struct ObjInsert {
  std::size_t position;
  std::size_t sequence;
  std::string line;
};

/// The lines for a mesh's groups, links and notes, in the order of writing.
struct ObjInserts {
  std::vector<ObjInsert> among_vertices;
  std::vector<ObjInsert> among_cells;
};

ObjInserts obj_inserts(const MeshData& mesh, Destination& to);

}  // namespace weft::io
