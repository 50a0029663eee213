#pragma once

// Cells as the legacy and XML formats of VTK both have them.

#include <functional>
#include <span>
#include <string>
#include <weft/mesh/mesh_data.hpp>

#include "io/polyhedron_faces.hpp"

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

/// Before version 2.1 of the XML format and 5.1 of the legacy one, two edges of higher-order hexahedra had
/// changed places.
bool swaps_hexahedron_edges(const Cells& cells, Format format, const std::string& version);
void swap_hexahedron_edges(const Cells& cells, HostVector<Index>& corners);

}  // namespace weft::io
