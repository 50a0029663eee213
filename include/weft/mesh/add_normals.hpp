#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/mesh/mesh.hpp>
#include <weft/ops/normals.hpp>

namespace weft {

enum class NormalsOn { vertices, faces, corners };

struct NormalOptions {
  NormalsOn on = NormalsOn::vertices;
  Weight weight = Weight::area;
  /// For corners: an edge is sharp where its faces differ by more than this many radians.
  double crease = 0;
  /// For corners: a vertex with several normals is copied, attributes and all, to the end of the vertices.
  /// The normals are then a vertex attribute, which is what programs look for in PLY.
  bool split_vertices = false;
};

struct NormalCounts {
  std::size_t normals = 0;    ///< Corners at a vertex that have equal normals share one.
  std::size_t undefined = 0;  ///< Those that are (0, 0, 0).
};

namespace detail {

void prepare_for_normals(MeshData& mesh, const NormalOptions& options);

/// Stores normals that were computed for `surface`, which is that of `mesh`.
NormalCounts store_normals(const Cpu& cpu, MeshData& mesh, const Surface& surface,
                           const HostVector<double>& normals, const NormalOptions& options);

template <class Exec, class Points, class Normals>
void compute_normals(const Exec& exec, const Points& points, const Faces<typename Exec::Space>& faces,
                     Normals&& normals, const NormalOptions& options) {
  if (options.on == NormalsOn::vertices) vertex_normals(exec, points, faces, normals, options.weight);
  if (options.on == NormalsOn::faces) face_normals(exec, points, faces, normals);
  if (options.on == NormalsOn::corners)
    corner_normals(exec, points, faces, options.crease, normals, options.weight);
}

template <class Cell, Layout L, class Exec>
void normals_of_cells(const Exec& exec, const MeshData& data, const Cells& faces, View<double, 3> normals,
                      const NormalOptions& options) {
  if constexpr (!std::is_same_v<Exec, Cpu> || !std::is_same_v<L, AoS>) {
    const auto mesh = make_mesh<Cell, double, L>(exec, data.coordinates, faces);
    auto result = make_array<double, 3, L>(exec, normals.size());
    compute_normals(exec, mesh.points(), mesh.faces(), result, options);
    copy(exec, result, normals);
  } else {  // the points and corners serve as they are
    constexpr bool polygons = Cell::corners == 0;
    const auto offsets = all_offsets(polygons ? faces.extents : Extents());
    const auto corners = view<polygons ? 1 : Cell::corners>(faces.corners);
    compute_normals(exec, data.points(),
                    make_faces<Cell::corners>(exec, corners, view<1>(offsets), data.vertex_count()), normals,
                    options);
  }
}

}  // namespace detail

/// Computes normals on `exec`, in double and in layout `L`, and stores them as a float attribute "normal".
/// They replace the mesh's vertex and corner normals, and for `NormalsOn::faces` its cell normals too.
/// Normals on faces or corners turn strips into triangles. A mesh with volumes gets the normals of its
/// boundary, on vertices only, and zero inside. The result is the same for every executor and layout.
/// `host` does the work that is not on `exec`. Waits for the result. Throws ArgumentError if a mesh with
/// volumes is asked for normals on faces or corners.
template <Layout L = AoS, class Exec>
NormalCounts add_normals(const Exec& exec, const Cpu& host, MeshData& mesh,
                         const NormalOptions& options = {}) {
  detail::prepare_for_normals(mesh, options);
  const Surface surface(host, mesh);
  const Cells& faces = surface.faces();
  const std::size_t count = options.on == NormalsOn::vertices ? mesh.vertex_count()
                            : options.on == NormalsOn::faces  ? faces.size()
                                                              : faces.corners.size();
  HostVector<double> normals(3 * count);
  const std::size_t corners = faces.extents.uniform() ? faces.extents.longest() : 0;
  if (corners == 3)
    detail::normals_of_cells<Triangle, L>(exec, mesh, faces, view<3>(normals), options);
  else if (corners == 4)
    detail::normals_of_cells<Quad, L>(exec, mesh, faces, view<3>(normals), options);
  else
    detail::normals_of_cells<Polygon, L>(exec, mesh, faces, view<3>(normals), options);
  return detail::store_normals(host, mesh, surface, normals, options);
}

NormalCounts add_normals(const Cpu& cpu, MeshData& mesh, const NormalOptions& options = {});

}  // namespace weft
