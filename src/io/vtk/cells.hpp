#pragma once

// Cells as the legacy and XML formats of VTK both have them.

#include <functional>
#include <span>
#include <string>
#include <weft/mesh/mesh_data.hpp>

namespace weft::io {

/// Throws FileError about the number at this position of an array.
using FailAt = std::function<void(std::size_t position, const std::string& cause)>;

/// Integers from 0 to below `limit`.
HostVector<Index> to_indices(const Cpu& cpu, Values values, std::size_t limit, const FailAt& fail);
HostVector<double> to_coordinates(const Cpu& cpu, Values values, const FailAt& fail);

/// Rows from the offset at which each ends.
Extents extents_from_ends(std::span<const Index> ends, const FailAt& fail);

/// Gives the cells their types. Fails at a cell whose type is unknown or does not go with its length.
void assign_vtk_types(Cells& cells, std::span<const Index> numbers, const FailAt& fail);
HostVector<std::uint8_t> vtk_type_numbers(const Cells& cells);

/// The faces of polyhedra, which files list by vertex, as the cell attribute with `Role::faces`.
class PolyhedronFaces {
 public:
  /// Cells come in rising order. False if `list` is no list of faces over these vertices.
  bool add(std::size_t cell, std::span<const Index> vertices, std::span<const Index> list);
  void move_to(MeshData& mesh);

 private:
  HostVector<Index> values_;
  Extents rows_;
};

/// Appends the count of a polyhedron's faces, and then the length and vertices of each, counted from
/// `first_vertex`.
void append_face_list(const MeshData& mesh, std::size_t cell, HostVector<Index>& list,
                      Index first_vertex = 0);

/// Before version 2.1 of the XML format and 5.1 of the legacy one, two edges of higher-order hexahedra had
/// changed places.
bool swaps_hexahedron_edges(const Cells& cells, Format format, const std::string& version);
void swap_hexahedron_edges(const Cells& cells, HostVector<Index>& corners);

}  // namespace weft::io
