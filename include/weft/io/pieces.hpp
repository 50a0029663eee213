#pragma once

// A mesh as several VTU files and the .pvtu file that lists them, for ranks that each read their own.

#include <weft/io/mesh_file.hpp>
#include <weft/mesh/renumber.hpp>

namespace weft {

struct PieceOptions {
  std::size_t parts = 2;
  OrderOptions order{};  ///< Each piece has its vertices and cells in this order of the whole mesh.
  std::optional<Encoding> encoding{};
  Progress progress{};
};

struct PieceFile {
  std::string path;
  std::size_t vertices = 0;
  std::size_t cells = 0;
};

struct WrittenPieces {
  std::vector<PieceFile> pieces;
  Losses losses;
};

/// Divides the cells as `partition_cells` does, and writes <stem>_0.vtu and so on beside `path`, which ends
/// in .pvtu. A piece has the vertices of its cells, and all that a VTU file holds of both. Their numbers in
/// `mesh` are its global ids. Faces, lines and points go with a cell that they lie on.
///
/// No file changes until all are complete, so all are open at once. The pieces of an earlier `path` are
/// replaced or removed, and no other file is. Throws FileError, also if another file has the name of a piece,
/// or ArgumentError as `validate` and `partition_cells` do.
WrittenPieces write_pieces(const Cpu& cpu, const std::string& path, MeshData mesh,
                           const PieceOptions& options);

/// The files that a .pvtu file lists. Throws FileError.
std::vector<std::string> piece_files(const std::string& path);

}  // namespace weft
