#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>
#include <weft/mesh/attribute.hpp>

namespace weft {

enum class Format { obj, ply, stl, off, msh, vtk, vtu, medit };
enum class Encoding { ascii, binary, binary_big_endian };
enum class Compression { none, zlib, lz4, lzma };

/// How a VTU file holds its arrays. The defaults are for a mesh from another format.
struct VtuStorage {
  struct Piece {
    std::size_t vertices;
    std::size_t cells;

    bool operator==(const Piece&) const = default;
  };

  bool appended = false;
  bool raw = false;  ///< Appended data is not in base64.
  bool wide_headers = true;
  Compression compression = Compression::zlib;
  std::vector<Piece> pieces{};  ///< Empty unless there are several.

  bool operator==(const VtuStorage&) const = default;
};

/// How a mesh was stored. Writing it in the same format stores it the same way.
struct Origin {
  std::string path;  ///< Absolute, or empty for a pipe.
  std::optional<Format> format;
  Encoding encoding = Encoding::ascii;
  std::string version;
  ScalarType coordinate_type = ScalarType::float64;
  int dimension = 3;  ///< 2 if the file stores no z.
  std::string title;  ///< The header of a binary STL file, or the second line of a VTK file.
  std::string corner_list_name = "vertex_indices";
  bool is_polydata = false;
  VtuStorage vtu;

  bool operator==(const Origin&) const = default;
};

}  // namespace weft
