#include "mesh/facets.hpp"

#include <algorithm>
#include <weft/core/error.hpp>

#include "math/mix.hpp"
#include "mesh/cell_faces.hpp"
#include "mesh/matching.hpp"

namespace weft::detail {
namespace {

/// Gives a face that belongs to a bin its key: a 64-bit sum over its vertices.
class FaceKeys {
 public:
  /// False if the cell can have no such face.
  bool load(const MatchingBin& bin, std::span<const Index> vertices) {
    if (corners_.size() < vertices.size()) corners_.resize(vertices.size());
    Corner* corner = corners_.data();
    std::size_t free = 0;
    sum_ = 0;
    for (const Index vertex : vertices) {
      *corner = {mix(vertex), bin.claim_on(vertex)};
      sum_ += vertex;
      free += corner++->claim == MatchingBin::earlier ? 0 : 1;
    }
    return free >= 3;
  }

  Index sum_of_vertices() const { return sum_; }

  /// Calls `use(key)`, unless the face belongs elsewhere or has fewer than three vertices. An optional would
  /// be copied through memory, which stalls.
  template <class CornerAt, class Use>
  void with_key(std::size_t length, const CornerAt& corner_at, const Use& use) const {
    Index claims = 0;
    for (std::size_t k = 0; k < length; ++k) claims |= corners_[corner_at(k)].claim;
    if (claims != MatchingBin::ours) return;
    std::uint64_t sum = 0;
    std::uint64_t before = corners_[corner_at(length - 1)].term;
    Index size = 0;
    for (std::size_t k = 0; k < length; ++k) {
      const std::uint64_t term = corners_[corner_at(k)].term;
      if (std::exchange(before, term) == term) continue;  // so that a collapsed face matches a plain one
      sum += term;
      ++size;
    }
    if (size >= 3) use(sum);
  }

 private:
  struct Corner {
    std::uint64_t term;
    Index claim;
  };
  std::vector<Corner> corners_;
  Index sum_ = 0;
};

/// The first volume that has a face.
struct Owner {
  Index cell = no_row;
  Index face = 0;
  Index sum_of_vertices = 0;  ///< Tells most cells apart, without reading them again.
  Index has_neighbour = 0;    ///< A bool would leave padding, which g++ copies slowly.
};

/// A side is a face of one volume. Sides are numbered through all of them.
class OuterFaceFinder {
 public:
  explicit OuterFaceFinder(const MeshData& mesh) : mesh_(mesh), cells_(mesh.cells) {}

  OuterFaces find(const Cpu& cpu) {
    number_sides();
    is_outer_.assign(first_side_.back(), 0);
    side_under_.assign(cells_.size(), no_row);
    if (!is_outer_.empty())
      match_in_bins<Owner>(cpu, cells_, mesh_.vertex_count(),
                           [&](const MatchingBin& bin, KeyTable<Owner>& owners) { match(bin, owners); });
    return collect();
  }

 private:
  void number_sides() {
    CellFaces faces(mesh_);
    first_side_.resize(cells_.size() + 1);
    std::size_t sides = 0;
    for (const CellBlock& block : cells_.blocks) {
      const bool is_volume = dimension_of(block.type) == 3;
      for (std::size_t cell = block.first; cell < block.end(); ++cell) {
        first_side_[cell] = sides;
        sides += is_volume ? faces.unwound(cell, block.type).size() : 0;
      }
    }
    require_at_most("faces of volumes", sides, max_count - 1);
    first_side_.back() = sides;
  }

  void match(const MatchingBin& bin, KeyTable<Owner>& owners) {
    CellFaces faces(mesh_);
    std::vector<std::pair<Index, std::uint64_t>> surfaces;
    FaceKeys keys;
    CellBlock block{};
    int dimension = 0;
    bin.for_each_cell(cells_, [&](Index cell, std::span<const Index> vertices) {
      if (!keys.load(bin, vertices)) return;
      if (cell >= block.end()) {
        block = cells_.blocks_from(cell).front();
        dimension = dimension_of(block.type);
      }
      if (dimension == 2)
        keys.with_key(true_corners(block.type, vertices.size()), std::identity(),
                      [&](std::uint64_t key) { surfaces.emplace_back(cell, key); });
      if (dimension < 3) return;
      for (Index number = 0; const CellPiece& face : faces.unwound(cell, block.type)) {
        const auto corner_at = [&](std::size_t k) { return face.corners[k]; };
        keys.with_key(true_corners(face.type, face.corners.size()), corner_at,
                      [&](std::uint64_t key) { meet(owners[key], {cell, number, keys.sum_of_vertices()}); });
        ++number;
      }
    });
    for (const auto& [key, owner] : owners.entries())
      if (owner.has_neighbour == 0) is_outer_[side_of(owner)] = 1;
    for (const auto& [cell, key] : surfaces) side_under_[cell] = side_of(owners[key]);
  }

  void meet(Owner& owner, const Owner& next) const {
    // MSH 2 repeats a cell for each physical group that it is in.
    const auto is_copy = [&] {
      return next.sum_of_vertices == owner.sum_of_vertices && next.cell != owner.cell &&
             std::ranges::equal(cells_[next.cell], cells_[owner.cell]);
    };
    if (owner.cell == no_row)
      owner = next;
    else if (!is_copy())
      owner.has_neighbour = 1;
  }

  Index side_of(const Owner& owner) const {
    return owner.cell == no_row ? no_row : first_side_[owner.cell] + owner.face;
  }

  OuterFaces collect() {
    OuterFaces outer;
    const auto add = [&](std::size_t cell, CellType type, std::size_t length, const auto& corner_at) {
      for (std::size_t k = 0; k < length; ++k) {
        outer.source_corner.push_back(cells_.extents.start(cell) + corner_at(k));
        outer.cells.corners.push_back(cells_.corners[outer.source_corner.back()]);
      }
      outer.cells.close_cell(type, length);
      outer.source_cell.push_back(cell);
    };
    CellFaces cell_faces(mesh_);
    std::vector<std::pair<Index, Index>> side_and_face;
    const auto add_outer_sides = [&](std::size_t cell, CellType type) {
      const Pieces& faces = cell_faces.of(cell, type);
      const bool is_inside_out = cell_faces.signed_volume(cell, faces) < 0;
      for (Index side = first_side_[cell]; side < first_side_[cell + 1]; ++side) {
        if (is_outer_[side] == 0) continue;
        const CellPiece& stored = faces[side - first_side_[cell]];
        const CellPiece& face = is_inside_out ? flipped(stored) : stored;
        side_and_face.emplace_back(side, outer.cells.size());
        add(cell, stored.type, stored.corners.size(), [&](std::size_t k) { return face.corners[k]; });
      }
    };
    const auto outer_side_from = [&](Index side) -> Index {
      return std::find(is_outer_.begin() + side, is_outer_.end(), 1) - is_outer_.begin();
    };
    Index next = outer_side_from(0);
    for (const CellBlock& block : cells_.blocks) {
      const bool is_surface = dimension_of(block.type) == 2;
      for (std::size_t cell = block.first; cell < block.end(); ++cell) {
        if (is_surface && side_under_[cell] == no_row)
          add(cell, block.type, cells_[cell].size(), std::identity());
        if (next >= first_side_[cell + 1]) continue;
        add_outer_sides(cell, block.type);
        next = outer_side_from(first_side_[cell + 1]);
      }
    }
    require_at_most("corners", outer.cells.corners.size(), max_count);
    outer.face_of_cell = std::move(side_under_);
    for (Index& under : outer.face_of_cell)
      under = under == no_row || is_outer_[under] == 0
                  ? no_row
                  : std::ranges::lower_bound(side_and_face, std::pair(under, Index{0}))->second;
    return outer;
  }

  const MeshData& mesh_;
  const Cells& cells_;
  HostVector<Index> first_side_;
  HostVector<std::uint8_t> is_outer_;
  HostVector<Index> side_under_;
};

}  // namespace

OuterFaces find_outer_faces(const Cpu& cpu, const MeshData& mesh) {
  if (mesh.cells.count(CellType::convex_point_set) > 0)
    throw ArgumentError("a convex point set has no stored faces, so the boundary is not known");
  return OuterFaceFinder(mesh).find(cpu);
}

}  // namespace weft::detail
