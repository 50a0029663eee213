#pragma once

// Meshes for tests and benchmarks. Faces wind anticlockwise, seen from outside or from above.
// Each throws ArgumentError if the mesh would be degenerate or have more than `max_count` corners.

#include <cstddef>
#include <weft/mesh/mesh_data.hpp>

namespace weft {

/// The unit sphere as 20 × 4^levels triangles. Each level numbers its new vertices in order of first use.
MeshData icosphere(int levels);

/// A ring of radius 1 round the z axis, `segments` steps long, whose tube has `sides` sides and radius 0.4.
/// `type` is triangle or quad.
MeshData torus(std::size_t segments, std::size_t sides, CellType type = CellType::triangle);

/// The unit square in the plane z = 0 as `columns` × `rows` squares, numbered row by row.
/// `type` is triangle or quad.
MeshData grid(std::size_t columns, std::size_t rows, CellType type = CellType::triangle);

/// The unit cube as `columns` × `rows` × `layers` hexahedra, or with each cut into six tetrahedra that match
/// those of its neighbours. All have positive volume. Vertices and cells are numbered along x, then y, then
/// z.
MeshData box(std::size_t columns, std::size_t rows, std::size_t layers,
             CellType type = CellType::tetrahedron);

}  // namespace weft
