#pragma once

#include <set>
#include <weft/mesh/split_cells.hpp>

namespace weft::detail {

/// Whether a cell of this type and with this many corners can stay as it is.
using Holds = bool (*)(CellType type, std::size_t corners);

struct Simplified : DerivedCells {
  std::set<std::pair<CellType, CellType>> changed;  ///< What became what.
  std::set<CellType> dropped;
};

/// What becomes of a higher-order line or face.
enum class Curved { flat_pieces, drop_nodes };

/// Each cell as it is, or in pieces, or with fewer nodes: whichever `holds` takes first. Only cutting a
/// polygon into triangles needs `coordinates`.
Simplified simplify(const Cells& cells, Holds holds, std::span<const double> coordinates = {},
                    Curved curved = Curved::flat_pieces);

/// The cells with these numbers, which never fall.
DerivedCells pick_cells(const Cells& cells, HostVector<Index> numbers);

/// Gives `to` these cells, and the attributes and groups that their sources have in `from`, which may be
/// `to`.
void adopt_cells(MeshData& to, const MeshData& from, DerivedCells derived);

}  // namespace weft::detail
