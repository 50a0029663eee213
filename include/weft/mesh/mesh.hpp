#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/core/array.hpp>
#include <weft/core/cell_kinds.hpp>
#include <weft/core/make_view.hpp>
#include <weft/mesh/split_cells.hpp>
#include <weft/ops/permute.hpp>
#include <weft/topology/connectivity.hpp>

namespace weft {
namespace detail {

template <class Cell>
concept FaceKind =
    std::is_same_v<Cell, Triangle> || std::is_same_v<Cell, Quad> || std::is_same_v<Cell, Polygon>;

}  // namespace detail

/// Owns points, and checked cells of one kind from cell_kinds.hpp, in one layout and space. Move-only.
/// The points may change; the cells only through `renumber`.
template <class Cell, class T, Layout L = AoS, class S = Host>
class Mesh {
  static constexpr bool has_offsets = Cell::corners == 0;

 public:
  using CellKind = Cell;
  using Points = Array<T, 3, L, S>;
  /// One item for each cell, or with polygons one number for each corner.
  using Corners = std::conditional_t<has_offsets, Array<Index, 1, AoS, S>, Array<Index, Cell::corners, L, S>>;
  using Offsets = Array<std::uint64_t, 1, AoS, S>;

  /// Only polygons have offsets. Throws ArgumentError if an index is out of range.
  template <class Exec>
  Mesh(const Exec& exec, Points points, Corners corners, Offsets offsets = {})
      : points_(std::move(points)), corners_(std::move(corners)), offsets_(std::move(offsets)) {
    check(exec);
  }

  auto points() { return points_.view(); }
  auto points() const { return points_.view(); }
  const Faces<S>& faces() const
    requires detail::FaceKind<Cell>
  {
    return faces_;
  }
  auto corners() const { return corners_.view(); }
  auto offsets() const
    requires has_offsets
  {
    return offsets_.view();
  }

 private:
  template <class Exec, class AnyCell, class AnyT, Layout AnyL, class AnyS>
  friend void renumber(const Exec&, Mesh<AnyCell, AnyT, AnyL, AnyS>&, const Ordering<AnyS>&);

  template <class Exec>
  void check(const Exec& exec) {
    if constexpr (detail::FaceKind<Cell>)
      faces_ = detail::make_faces<Cell::corners>(exec, corners_.view(), offsets_.view(), points_.size());
    else
      connectivity(exec, corners_, points_.size());
  }

  Points points_;
  Corners corners_;
  Offsets offsets_;
  Faces<S> faces_;
};

/// The cells of a mesh, which the result may refer to.
template <class Exec, class Cell, class T, Layout L, class S>
Connectivity<S> connectivity(const Exec& exec, const Mesh<Cell, T, L, S>& mesh) {
  if constexpr (detail::FaceKind<Cell>)
    return connectivity(exec, mesh.faces());
  else
    return connectivity(exec, mesh.corners(), mesh.points().size());
}

/// Renumbers the vertices and cells in place. Plans of the mesh must be made again. Throws ArgumentError, and
/// changes nothing, if a size does not match.
template <class Exec, class Cell, class T, Layout L, class S>
void renumber(const Exec& exec, Mesh<Cell, T, L, S>& mesh, const Ordering<S>& ordering) {
  detail::require_size("renumber: vertices in the ordering", ordering.vertices.size(), mesh.points_.size());
  const detail::Buffer<T> memory(exec,
                                 3 * mesh.points_.size());  // first, so that a lack of it changes nothing
  const View<T, 3, AoS, S> before(memory.data(), mesh.points_.size());
  copy(exec, mesh.points_, before);
  const detail::Operand ids(exec, mesh.corners_.view(), detail::Use::write);
  const detail::Operand offsets(exec, mesh.offsets_.view(), detail::Use::write);
  detail::rewrite_cells(exec, connectivity(exec, mesh).list(), ordering, detail::to_rows(ids),
                        detail::to_rows(offsets));
  ids.finish();
  permute(exec, ordering.vertices, before, mesh.points_);
  if constexpr (detail::tile_of<L>() == 0) mesh.check(exec);  // the faces refer to a copy
}

namespace detail {

/// Throws ArgumentError if a face has another number of corners.
void require_corners(const Cells& faces, std::size_t corners);

/// The volume cells. Throws ArgumentError if there are none, or some of another type.
Cells volumes_of_type(const Cpu& cpu, const MeshData& data, CellType type);

Cells polygons_of(HostVector<Index> corners, const HostVector<std::uint64_t>& offsets);

template <class Cell>
constexpr CellType type_of_kind() {
  if constexpr (FaceKind<Cell>) {
    return Cell::corners == 3 ? CellType::triangle : Cell::corners == 4 ? CellType::quad : CellType::polygon;
  } else if constexpr (std::is_same_v<Cell, Tetrahedron>) {
    return CellType::tetrahedron;
  } else if constexpr (std::is_same_v<Cell, Hexahedron>) {
    return CellType::hexahedron;
  } else {
    static_assert(
        std::is_same_v<Cell, Tetrahedron10>,
        "this kind of cell has no one CellType: copy its arrays between Mesh and MeshData yourself");
    return CellType::tetrahedron10;
  }
}

/// The threads for the host's share of a call on `exec`.
template <class Exec>
Cpu host_of(const Exec& exec) {
  if constexpr (std::is_same_v<Exec, Cpu>)
    return exec;
  else
    return Cpu();
}

/// Throws ArgumentError if a coordinate is too large for a float.
HostVector<float> to_float(const HostVector<double>& coordinates);

/// Offsets, even where the extents store none.
HostVector<std::uint64_t> all_offsets(const Extents& extents);

template <class Target, class Exec, class Number>
Target upload(const Exec& exec, const HostVector<Number>& numbers) {
  const auto source = view<ViewOf<Target>::width>(numbers);
  Target target(exec, source.size());
  copy(exec, source, target);
  return target;
}

template <class Exec, class Source>
auto download(const Exec& exec, const Source& source) {
  HostVector<typename Source::Scalar> numbers(Source::width * source.size());
  copy(exec, source, view<Source::width>(numbers));
  return numbers;
}

template <class Cell, class T, Layout L, class Exec>
auto make_mesh(const Exec& exec, const HostVector<double>& coordinates, const Cells& faces) {
  using Result = Mesh<Cell, T, L, typename Exec::Space>;
  typename Result::Offsets offsets;
  if constexpr (Cell::corners == 0)
    offsets = upload<typename Result::Offsets>(exec, all_offsets(faces.extents));
  else
    require_corners(faces, Cell::corners);
  typename Result::Points points;
  if constexpr (std::is_same_v<T, double>)
    points = upload<typename Result::Points>(exec, coordinates);
  else
    points = upload<typename Result::Points>(exec, to_float(coordinates));
  return Result(exec, std::move(points), upload<typename Result::Corners>(exec, faces.corners),
                std::move(offsets));
}

}  // namespace detail

/// A copy of all points of `data` in the executor's memory, with its `Surface` for a kind of face, and else
/// with its volume cells. Cells are never split: one of another kind is an ArgumentError. Copies of a cell
/// are left out as in select.hpp.
template <class Cell, class T, Layout L = AoS, class Exec>
Mesh<Cell, T, L, typename Exec::Space> make_mesh(const Exec& exec, const MeshData& data) {
  const Cpu host = detail::host_of(exec);
  if constexpr (detail::FaceKind<Cell>)
    return detail::make_mesh<Cell, T, L>(exec, data.coordinates, Surface(host, data).faces());
  else
    return detail::make_mesh<Cell, T, L>(exec, data.coordinates,
                                         detail::volumes_of_type(host, data, detail::type_of_kind<Cell>()));
}

/// A copy of the points and cells in host memory, for `write_mesh`. Waits for `exec`.
template <class Exec, class Cell, class T, Layout L, class S>
MeshData make_mesh_data(const Exec& exec, const Mesh<Cell, T, L, S>& mesh) {
  MeshData data;
  auto coordinates = detail::download(exec, mesh.points());
  if constexpr (std::is_same_v<T, double>)
    data.coordinates = std::move(coordinates);
  else
    data.coordinates.assign(coordinates.begin(), coordinates.end());
  HostVector<Index> corners = detail::download(exec, mesh.corners());
  if constexpr (Cell::corners == 0)
    data.cells = detail::polygons_of(std::move(corners), detail::download(exec, mesh.offsets()));
  else
    data.cells = Cells(detail::type_of_kind<Cell>(), std::move(corners));
  return data;
}

template <class T, Layout L = AoS, class Exec>
auto make_triangle_mesh(const Exec& exec, const MeshData& data) {
  return make_mesh<Triangle, T, L>(exec, data);
}

template <class T, Layout L = AoS, class Exec>
auto make_quad_mesh(const Exec& exec, const MeshData& data) {
  return make_mesh<Quad, T, L>(exec, data);
}

template <class T, Layout L = AoS, class Exec>
auto make_polygon_mesh(const Exec& exec, const MeshData& data) {
  return make_mesh<Polygon, T, L>(exec, data);
}

}  // namespace weft
