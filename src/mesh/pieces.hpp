#pragma once

// Smaller cells inside a cell.

#include <map>
#include <utility>
#include <vector>
#include <weft/core/config.hpp>
#include <weft/mesh/cell_type.hpp>

namespace weft::detail {

struct CellPiece {
  CellType type;
  std::vector<Index> corners;  ///< Counted from the first of the whole cell.
};

using Pieces = std::vector<CellPiece>;

/// The faces of a volume, facing outward, of the order of the cell. None for polyhedra and convex point sets.
Pieces facets_of(CellType type, std::size_t nodes);

/// The same face, facing the other way.
CellPiece flipped(const CellPiece& face);

/// Straight lines or flat faces through all the nodes of a higher-order line or face.
Pieces flat_pieces_of(CellType type, std::size_t nodes);

/// The cell of the next plainer type, through some of the nodes. None if the type is as plain as can be.
Pieces plainer_cell_of(CellType type, std::size_t nodes);

/// Remembers the answers of one of the functions above.
class PieceCache {
 public:
  explicit PieceCache(Pieces (*make)(CellType, std::size_t)) : make_(make) {}

  const Pieces& operator()(CellType type, std::size_t nodes) {
    const auto [entry, fresh] = known_.try_emplace({type, nodes});
    if (fresh) entry->second = make_(type, nodes);
    return entry->second;
  }

 private:
  Pieces (*make_)(CellType, std::size_t);
  std::map<std::pair<CellType, std::size_t>, Pieces> known_;
};

}  // namespace weft::detail
