#pragma once

// What a reordering needs to know of a MeshData, and do to it. The vertices of a cell of any type are
// `mesh.cells[cell]`, less the `strip_restart` entries that a strip may have.

#include <span>
#include <string>
#include <vector>
#include <weft/mesh/mesh_data.hpp>

namespace weft::detail {

/// Applies two permutations, which the caller has checked, to all that the mesh holds. The order of the
/// corners in a cell stays. Returns a sentence for each thing that it could not remap, or cannot vouch for.
///
/// Gmsh goes by tags and other programs by position, so tags are handed out again in rising order. The
/// inverse permutations give back the same mesh, except that such tags stay sorted, that a group which moved
/// has its touching runs joined, and that what was reported stays as reported.
std::vector<std::string> renumber_data(const Cpu& cpu, MeshData& mesh,
                                       std::span<const Index> vertices_old_of_new,
                                       std::span<const Index> cells_old_of_new);

/// A class for each cell, numbered by first appearance, or nothing if there is only one. Cells of a class
/// share their groups, entity and type, and can change places without making a file longer. Triangles, quads
/// and polygons are one type, unless the mesh is from a format that keeps them apart. In MSH 2.2 the entity
/// alone stands for the groups.
HostVector<Index> cell_classes(const MeshData& mesh);

/// Each vertex of each periodic link, followed by its master.
HostVector<Index> periodic_pairs(const MeshData& mesh);

}  // namespace weft::detail
