#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/core/array.hpp>
#include <weft/core/make_view.hpp>
#include <weft/mesh/split_cells.hpp>
#include <weft/ops/permute.hpp>
#include <weft/topology/faces.hpp>

namespace weft {

/// The kinds of cell that a Mesh holds. `corners` is 0 where it varies.
struct Triangle {
  static constexpr int corners = 3;
};
struct Quad {
  static constexpr int corners = 4;
};
struct Polygon {
  static constexpr int corners = 0;
};

/// Owns points, and checked faces of one kind, in one layout and space. Move-only.
/// The points may change; the faces only through `renumber`.
template <class Cell, class T, Layout L = AoS, class S = Host>
class Mesh {
  static constexpr bool has_offsets = Cell::corners == 0;

 public:
  using Points = Array<T, 3, L, S>;
  /// One item for each face, or with polygons one number for each corner.
  using Corners = std::conditional_t<has_offsets, Array<Index, 1, AoS, S>, Array<Index, Cell::corners, L, S>>;
  using Offsets = Array<std::uint64_t, 1, AoS, S>;

  /// Only polygons have offsets. Throws ArgumentError if an index is out of range.
  template <class Exec>
  Mesh(const Exec& exec, Points points, Corners corners, Offsets offsets = {})
      : points_(std::move(points)), corners_(std::move(corners)), offsets_(std::move(offsets)) {
    faces_ = detail::make_faces<Cell::corners>(exec, corners_.view(), offsets_.view(), points_.size());
  }

  auto points() { return points_.view(); }
  auto points() const { return points_.view(); }
  const Faces<S>& faces() const { return faces_; }
  auto corners() const { return corners_.view(); }
  auto offsets() const
    requires has_offsets
  {
    return offsets_.view();
  }

 private:
  template <class Exec, class AnyCell, class AnyT, Layout AnyL, class AnyS>
  friend void renumber(const Exec&, Mesh<AnyCell, AnyT, AnyL, AnyS>&, const Ordering<AnyS>&);

  Points points_;
  Corners corners_;
  Offsets offsets_;
  Faces<S> faces_;
};

/// Renumbers the vertices and faces in place. Plans of the mesh must be made again. Throws ArgumentError, and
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
  detail::rewrite_cells(exec, connectivity(exec, mesh.faces_).list(), ordering.vertices, &ordering.cells,
                        detail::to_rows(ids), detail::to_rows(offsets));
  ids.finish();
  permute(exec, ordering.vertices, before, mesh.points_);
  if constexpr (detail::tile_of<L>() == 0)  // the faces refer to a copy
    mesh.faces_ =
        detail::make_faces<Cell::corners>(exec, mesh.corners_.view(), mesh.offsets_.view(), before.size());
}

namespace detail {

/// Throws ArgumentError if a face has another number of corners.
void require_corners(const Cells& faces, std::size_t corners);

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

/// A copy of the points and the `Surface` of `data` in the executor's memory. Faces are never triangulated:
/// one with the wrong number of corners is an ArgumentError.
template <class Cell, class T, Layout L = AoS, class Exec>
Mesh<Cell, T, L, typename Exec::Space> make_mesh(const Exec& exec, const MeshData& data) {
  return detail::make_mesh<Cell, T, L>(exec, data.coordinates, Surface(Cpu(), data).faces());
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
