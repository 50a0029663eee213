#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

#include "io/input_file.hpp"
#include "io/obj/format.hpp"
#include "io/scanner.hpp"

namespace weft::io {

inline constexpr Syntax obj_syntax{.hash_comments = true, .continuation = true};

/// Lines of numbers, not all of one length.
struct ObjRows {
  HostVector<double> values;
  Extents rows;

  void clear();
};

/// What is needed to check and complete one kind of index once the parts before are known.
struct ObjReach {
  std::vector<Index> relative;       ///< The corners whose index counts from the start of this part.
  std::int64_t highest = 0;          ///< The highest absolute index, counted from 1.
  const char* highest_at = nullptr;  ///< Its word, or the start of tidy triangles that include it.
  std::int64_t lowest = 0;           ///< The lowest index that counts from the start of this part.
  const char* lowest_at = nullptr;

  void raise(std::int64_t index, const char* where) {
    if (index <= highest) return;
    highest = index;
    highest_at = where;
  }
};

/// The `vt` or the `vn` lines, and the corners' references to them.
struct ObjCornerData : ObjRows {
  HostVector<Index> row_of;  ///< Stops at the last corner that has a reference.
  ObjReach reach;
};

/// A line that is neither vertex data nor a cell, with the counts of the part at that point.
struct ObjStatement {
  std::string_view keyword;
  std::string text;
  std::size_t vertices;
  std::size_t uvs;
  std::size_t cells;
};

/// What one piece of an OBJ file holds.
struct ObjPart {
  HostVector<double> coordinates;
  ObjRows weights;  ///< Stops at the last vertex that has one, as does `colors`.
  ObjRows colors;
  Cells cells;
  ObjReach vertex_reach;
  ObjCornerData uvs;
  ObjCornerData normals;
  std::vector<ObjStatement> statements;
};

/// Replaces the contents of `part`, whose memory is used again.
void parse_obj_part(const InputFile& file, std::string_view text, ObjPart& part);

}  // namespace weft::io
