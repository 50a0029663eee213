#pragma once

#include <cstddef>
#include <memory>
#include <weft/core/cell_kinds.hpp>
#include <weft/plan/cell_patches.hpp>
#include <weft/topology/connectivity.hpp>

namespace weft {
namespace detail {

template <class Exec, class T>
std::shared_ptr<const CellPatches> plan_cells(const Exec& exec, const Field<const T>& points,
                                              const CellList& cells);

}  // namespace detail

/// Cells of one kind, prepared for many calls of `accumulate` and of the functions in ops/fem.hpp. A plan
/// keeps no reference to its inputs, serves any scalar type and layout, and never changes: copies share it,
/// on any thread or stream.
template <class Cell, class S>
class CellPlan {
  static_assert(Cell::corners >= 1 && Cell::corners <= detail::most_cell_nodes,
                "the cells of a CellPlan all have the same number of nodes, from 1 to 128");

 public:
  /// `cells` has an item of 16-, 32- or 64-bit vertex numbers for each cell. The points only guide which
  /// cells are grouped. Waits until the plan is ready. Throws ArgumentError for a number out of range.
  template <class Exec, Viewable Points, Viewable Ids>
  CellPlan(const Exec& exec, const Points& points, const Ids& cells)
      : CellPlan(exec, points, connectivity(exec, cells, points.view().size())) {
    static_assert(ViewOf<const Ids>::width == Cell::corners,
                  "each cell needs a number for each of its nodes");
  }

  /// The same for cells that are checked already. Throws ArgumentError unless they were given as items of
  /// `Cell::corners` numbers, and for as many vertices as there are points.
  template <class Exec, Viewable Points>
  CellPlan(const Exec& exec, const Points& points, const Connectivity<typename Exec::Space>& cells) {
    static_assert(std::is_same_v<typename Exec::Space, S>, "Cpu makes Host plans, and Cuda Device plans");
    detail::require_size("CellPlan: numbers in each item of the cells", cells.list().arity, Cell::corners);
    detail::require_size("CellPlan: points", points.view().size(), cells.vertex_count());
    patches_ = detail::plan_cells(exec, detail::points_operand(exec, points).input(), cells.list());
  }

  template <class Exec, class AnyMesh>
    requires std::is_same_v<typename AnyMesh::CellKind, Cell>
  CellPlan(const Exec& exec, const AnyMesh& mesh) : CellPlan(exec, mesh.points(), mesh.corners()) {}

  // There is no move, so that a plan is never empty.
  CellPlan(const CellPlan&) = default;
  CellPlan& operator=(const CellPlan&) = default;

  std::size_t cell_count() const { return patches_->cell_count; }
  std::size_t vertex_count() const { return patches_->vertex_count; }
  /// The memory that the plan holds.
  std::size_t bytes() const { return patches_->bytes(); }
  const detail::CellPatches& patches() const { return *patches_; }

 private:
  std::shared_ptr<const detail::CellPatches> patches_;
};

template <class Exec, class AnyMesh>
CellPlan(const Exec&, const AnyMesh&) -> CellPlan<typename AnyMesh::CellKind, typename Exec::Space>;

/// For the caller's own arrays: `make_cell_plan<Tetrahedron>(cpu, view<3>(V), view<4>(T))`.
template <class Cell, class Exec, Viewable Points, class Ids>
CellPlan<Cell, typename Exec::Space> make_cell_plan(const Exec& exec, const Points& points,
                                                    const Ids& cells) {
  return {exec, points, cells};
}

}  // namespace weft
